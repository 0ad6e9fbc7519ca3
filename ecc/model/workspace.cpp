#include "model/workspace.h"

#include "EmbeddedText.h"
#include "model/read_module.h"
#include "source/parallel.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

namespace ecc::model {

namespace {

std::unique_ptr<SourceFile> readInput(const std::string &path, Diagnostics &diagnostics) {
  std::string problem;
  std::unique_ptr<SourceFile> file = SourceFile::read(path, problem);
  if (!file) diagnostics.reportAboutFile(Diag::UnreadableFile, path, "cannot read the file: " + problem);
  return file;
}

} // namespace

const Module *Workspace::addInput(const std::string &path, Diagnostics &diagnostics) {
  std::unique_ptr<SourceFile> file = readInput(path, diagnostics);
  return file ? &addInput(std::move(file), diagnostics) : nullptr;
}

void Workspace::addInputs(const std::vector<std::string> &paths, ParseDepth depth, unsigned jobs,
                          Diagnostics &diagnostics) {
  struct Task {
    const std::string &path;
    std::unique_ptr<Module> &module;
    Diagnostics found;
  };
  std::deque<Task> tasks;
  for (const std::string &path : paths)
    if (const auto [entry, isNew] = modules_.try_emplace(canonicalPath(path)); isNew)
      tasks.push_back({path, entry->second, Diagnostics(diagnostics.policy())});
  forEachInParallel(tasks.size(), jobs, [&](std::size_t index) {
    Task &task = tasks[index];
    if (std::unique_ptr<SourceFile> file = readInput(task.path, task.found))
      task.module = readModule(std::move(file), depth, settings_, task.found);
  });
  for (const Task &task : tasks) {
    diagnostics.absorb(task.found);
    if (task.module) noteInput(*task.module);
  }
}

const Module &Workspace::addInput(std::unique_ptr<SourceFile> file, Diagnostics &diagnostics) {
  std::unique_ptr<Module> &module = modules_[canonicalPath(file->path())];
  if (!module) {
    module = readModule(std::move(file), ParseDepth::Everything, settings_, diagnostics);
    noteInput(*module);
  }
  return *module;
}

void Workspace::noteInput(const Module &module) {
  inputs_.push_back(&module);
  inputsByName_.emplace(pathKey(fileName(module.path())), &module);
}

std::string Workspace::findFile(const Module &user, const std::string &name) const {
  std::string path;
  const auto isIn = [&](std::string_view folder) {
    return llvm::sys::fs::is_regular_file(path = joinPath(folder, name));
  };
  if (llvm::any_of(settings_.includeFolders, isIn) || isIn("") || isIn(parentPath(user.path()))) return path;
  // "Game/Door" is beside a file in a folder named Game, wherever ecc runs.
  const std::string ownFolder = parentPath(absolutePath(user.path()));
  const std::string namedFolder = "/" + parentPath(name);
  if (namedFolder.size() > 1 && pathKey(ownFolder).ends_with(pathKey(namedFolder)) &&
      isIn(ownFolder.substr(0, ownFolder.size() - namedFolder.size() + 1)))
    return path;
  if (settings_.target == Target::Native)
    return name.starts_with("es/") && isIn(settings_.runtimeFolder) ? path : "";
  // A game's projects have their own folder and the one above among their include folders.
  constexpr int kMostFoldersUp = 3;
  std::string above = parentPath(ownFolder);
  for (int level = 0; level < kMostFoldersUp && namedFolder.size() > 1 && !above.empty(); ++level) {
    if (isIn(above)) return path;
    above = parentPath(above);
  }
  return "";
}

std::vector<const Module *> Workspace::inputsAndScriptsIn(const std::string &folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       entry != end && !error; entry.increment(error))
    if (pathKey(entry->path()).ends_with(".es")) paths.push_back(genericPath(entry->path()));
  llvm::sort(paths);
  std::vector<const Module *> files = inputs_;
  for (const std::string &path : paths)
    if (const Module *file = load(path)) files.push_back(file);
  return files;
}

const Module *Workspace::findUnusedBase(const Module &derived) {
  const std::string_view name = derived.entityClass->base;
  const auto classIn = [&](const Module *file) {
    const Module *part = file == nullptr ? nullptr : file->findClass(name);
    const bool isIt = part != nullptr && part->entityClass->isNamed(derived.entityClass->writtenBase,
                                                                    derived.entityClass->syntax->scope);
    return isIt ? part : nullptr;
  };
  const std::string plain(name.substr(name.starts_with('C') ? 1 : 0));
  for (const std::string &file : {plain, std::string(name), "Engine/Classes/" + plain})
    if (const Module *base = classIn(findUsed(derived, file))) return base;
  // Of several, nothing says which is meant.
  const Module *found = nullptr;
  for (const Module *input : inputs_)
    if (const Module *base = classIn(input); base != nullptr && std::exchange(found, base) != nullptr)
      return nullptr;
  return found;
}

const Module *Workspace::findInput(const std::string &path) const {
  const std::lock_guard lock(mutex_);
  const auto found = modules_.find(canonicalPath(path));
  return found == modules_.end() ? nullptr : found->second.get();
}

const Module *Workspace::findAmongInputs(const std::string &name) const {
  for (const auto &[ending, input] : llvm::make_range(inputsByName_.equal_range(pathKey(fileName(name)))))
    if (const std::string key = pathKey(input->path());
        key == pathKey(name) || key.ends_with("/" + pathKey(name)))
      return input;
  return nullptr;
}

const Module *Workspace::findUsed(const Module &user, std::string_view name) {
  const std::string sourceName = withForwardSlashes(name) + ".es";
  const std::lock_guard lock(mutex_);
  const auto [entry, isNew] = resolved_.try_emplace({parentPath(user.path()), sourceName});
  if (!isNew) return entry->second;

  const std::string path = findFile(user, sourceName);
  return entry->second = path.empty() ? findAmongInputs(sourceName) : loadLocked(path);
}

const Module *Workspace::load(const std::string &path) {
  const std::lock_guard lock(mutex_);
  return loadLocked(path);
}

const Module *Workspace::loadLocked(const std::string &path) {
  std::unique_ptr<Module> &module = modules_[canonicalPath(path)];
  if (module) return module.get();
  Diagnostics ignored;
  if (std::unique_ptr<SourceFile> file = readInput(path, ignored))
    module = readModule(std::move(file), ParseDepth::Declarations, settings_, ignored);
  return module.get();
}

void Workspace::forgetSearches() {
  usesGraph_.clear();
  resolved_.clear();
}

void Workspace::replace(const std::string &path, std::unique_ptr<Module> module) {
  std::unique_ptr<Module> &slot = modules_[canonicalPath(path)];
  usesGraph_.clear();
  std::erase_if(resolved_, [&](const auto &entry) { return entry.second == slot.get(); });
  slot = std::move(module);
}

std::vector<std::string> Workspace::loadedPaths() const {
  std::vector<std::string> paths;
  for (const auto &[path, module] : modules_)
    if (module) paths.push_back(path);
  return paths;
}

const Module &Workspace::builtins() {
  const std::lock_guard lock(mutex_);
  if (!builtins_) {
    Diagnostics ignored;
    builtins_ = readModule(std::make_unique<SourceFile>("<built-in>", kBuiltinsSource),
                           ParseDepth::Declarations, settings_, ignored);
  }
  return *builtins_;
}

} // namespace ecc::model

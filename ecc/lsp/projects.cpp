// Finding out how a file is compiled.
#include "driver/project_file.h"
#include "lsp/project.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <fstream>

namespace ecc::lsp {
namespace {

namespace fs = std::filesystem;

/// Sorted, and empty if there is no such folder.
std::vector<fs::directory_entry> entriesOf(const fs::path &folder) {
  constexpr std::size_t kMostEntries = 50'000;
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator next(folder, error);
       next != fs::directory_iterator() && entries.size() < kMostEntries; next.increment(error))
    entries.push_back(*next);
  std::ranges::sort(entries);
  return entries;
}

bool isFolder(const fs::directory_entry &entry) {
  std::error_code error;
  return entry.is_directory(error);
}

bool isThere(const fs::path &path) {
  std::error_code error;
  return fs::exists(path, error);
}

/// The folder itself, each below it, and deeper ones below those that are named like `build` or `out`.
void addBuildFolders(const fs::path &folder, std::string_view sign, int depth, std::vector<fs::path> &found) {
  if (isThere(folder / sign)) found.push_back(folder);
  const std::string name = llvm::StringRef(folder.filename().string()).lower();
  if (depth > 2 || (depth > 0 && name.find("build") == std::string::npos && name != "out")) return;
  for (const fs::directory_entry &entry : entriesOf(folder))
    if (isFolder(entry)) addBuildFolders(entry.path(), sign, depth + 1, found);
}

} // namespace

const std::vector<Projects::Call> &Projects::callsNear(const std::string &folder) {
  const auto [entry, isNew] = calls_.try_emplace(folder);
  std::vector<Call> &calls = entry->second;
  if (!isNew) return calls;
  constexpr std::string_view kLists = "ecc-targets";
  std::vector<fs::path> builds;
  addBuildFolders(folder, kLists, 0, builds);
  for (const fs::path &build : builds) {
    for (const fs::directory_entry &target : entriesOf(build / kLists)) {
      const std::size_t first = calls.size();
      std::vector<std::string> programFiles;
      for (const fs::directory_entry &file : entriesOf(target.path())) {
        Call &call = calls.emplace_back();
        std::ifstream lines(file.path());
        for (std::string line; std::getline(lines, line);)
          if (line.ends_with(".es") && !line.starts_with('-'))
            call.sources.push_back(canonicalPath(line));
          else
            call.arguments.push_back(line);
        llvm::append_range(programFiles, call.sources);
      }
      for (Call &call : std::span(calls).subspan(first)) call.programFiles = programFiles;
    }
  }
  return calls;
}

std::vector<std::string> Projects::foldersToSearch(const std::string &path) const {
  std::vector<std::string> folders = buildFolders_;
  llvm::append_range(folders, roots_);
  // Above the editor's folders, only those of a CMake project are worth a look.
  for (fs::path folder = fs::path(path).parent_path(); folder.has_relative_path();
       folder = folder.parent_path())
    if (isThere(folder / "CMakeLists.txt") || isThere(folder / kCompileCommandsName))
      folders.push_back(folder.string());
  return folders;
}

std::vector<std::string> Projects::buildFoldersOf(const std::string &path) const {
  std::vector<fs::path> builds;
  for (const std::string &folder : foldersToSearch(path))
    addBuildFolders(folder, kCompileCommandsName, 0, builds);
  std::vector<std::string> paths;
  paths.reserve(builds.size());
  for (const fs::path &build : builds) paths.push_back(canonicalPath(build.string()));
  return paths;
}

Options Projects::toolsFor(const std::string &path) const {
  Options options = defaults_;
  const std::string file = findProjectFile(parentPath(path));
  if (file.empty()) return options;
  const auto parsed = parseCommandLine({"ecc", "lsp", "--config", file});
  if (const auto *written = std::get_if<Options>(&parsed))
    for (const auto tool : {&Options::clangd, &Options::clangFormat})
      if ((options.*tool).empty()) options.*tool = written->*tool;
  return options;
}

const Projects::Call *Projects::findCall(const std::string &path) {
  // A new file is most likely compiled like its neighbours.
  const Call *neighbour = nullptr;
  for (const std::string &folder : foldersToSearch(path)) {
    for (const Call &call : callsNear(folder)) {
      if (llvm::is_contained(call.sources, path)) return &call;
      if (neighbour == nullptr && llvm::any_of(call.sources, [&](const std::string &source) {
            return parentPath(source) == parentPath(path);
          }))
        neighbour = &call;
    }
  }
  return neighbour;
}

Project &Projects::forCall(const Call &call, const std::string &path) {
  const std::string file = findProjectFile(parentPath(path));
  std::error_code none;
  const std::string key =
      fmt::format("{}\n{}\n{}\n{}", llvm::join(call.arguments, "\n"), llvm::join(call.programFiles, "\n"),
                  file, fs::last_write_time(file, none).time_since_epoch().count());
  if (const auto known = projects_.find(key); known != projects_.end()) return known->second;
  std::vector<std::string> command{"ecc", path};
  // These would print to standard output, which is the editor's.
  llvm::copy_if(call.arguments, std::back_inserter(command), [](const std::string &argument) {
    return argument != "-h" && !argument.ends_with("-help") && !argument.ends_with("-version");
  });
  auto parsed = parseCommandLine(command);
  Options options =
      std::holds_alternative<Options>(parsed) ? std::get<Options>(std::move(parsed)) : defaults_;
  llvm::append_range(options.settings.includeFolders, defaults_.settings.includeFolders);
  return projects_.try_emplace(key, std::move(options), call.programFiles).first->second;
}

Project &Projects::forLooseFile(const std::string &path) {
  std::string engine = findEngineTree(path);
  for (const std::string &root : roots_)
    for (const fs::path &folder : {fs::path(root), fs::path(root) / "Sources"})
      if (engine.empty() && isThere(folder / "Engine/Engine.h")) engine = folder.string();
  const std::string key = engine + "\n" + llvm::join(roots_, "\n");
  if (const auto known = projects_.find(key); known != projects_.end()) return known->second;

  Options options = defaults_;
  if (!engine.empty()) {
    options.settings.includeFolders.push_back(engine);
    if (!options.targetGiven) options.settings.target = Target::Se1;
    if (!options.targetGiven) options.warnings.setPermissive(true);
  }
  llvm::append_range(options.settings.includeFolders, roots_);
  return projects_.try_emplace(key, std::move(options), std::vector<std::string>()).first->second;
}

Project &Projects::of(const std::string &path) {
  Project *&project = byPath_[path];
  if (project == nullptr) {
    const Call *call = findCall(path);
    const bool isLoose = call == nullptr && findProjectFile(parentPath(path)).empty();
    project = isLoose ? &forLooseFile(path) : &forCall(call != nullptr ? *call : Call(), path);
  }
  return *project;
}

void Projects::forgetLayout() {
  byPath_.clear();
  calls_.clear();
  files_.reset();
}

const std::vector<std::string> &Projects::filesInRoots() {
  if (!files_) files_ = findInRoots(std::array{std::string_view(".es")});
  return *files_;
}

std::vector<std::string> Projects::findInRoots(std::span<const std::string_view> endings) const {
  // Whoever opens their home folder should not wait for all of it.
  constexpr std::size_t kMostFolders = 20'000;
  std::set<std::string> files;
  std::vector<fs::path> folders(roots_.begin(), roots_.end());
  for (std::size_t next = 0; next < std::min(folders.size(), kMostFolders); ++next) {
    for (const fs::directory_entry &entry : entriesOf(folders[next])) {
      const std::string name = entry.path().filename().string();
      std::error_code error;
      if (!isFolder(entry) &&
          llvm::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); }))
        files.insert(canonicalPath(entry.path().string()));
      else if (isFolder(entry) && !entry.is_symlink(error) && !name.starts_with('.') &&
               name != "node_modules" &&
               (!isThere(entry.path() / "CMakeCache.txt") || isThere(entry.path() / "CMakeLists.txt")))
        folders.push_back(entry.path());
    }
  }
  return {files.begin(), files.end()};
}

} // namespace ecc::lsp

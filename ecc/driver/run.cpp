#include "driver/run.h"

#include "analysis/analysis.h"
#include "driver/installation.h"
#include "driver/output_files.h"
#include "driver/process.h"
#include "driver/session.h"
#include "driver/toolchain.h"
#include "model/checks.h"
#include "source/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

/// The script of a library of the runtime that has this file name, or nothing.
std::string libraryScript(const std::string &name) {
  for (const RuntimeLibrary &library : runtimeLibraries())
    for (const std::string &file : library.files)
      if (fileName(file) == name) return installedPath("include/" + file);
  return {};
}

/// Such a script is compiled already.
bool isOfLibrary(const model::Module &module) {
  return pathBelow(installedPath("include/es"), module.path()).has_value();
}

/// The files that a script needs and that were not named: those it uses, and those of its class components.
std::vector<std::string> filesNeededBy(const model::Module &module, const model::Workspace &workspace) {
  std::vector<std::string> names;
  names.reserve(module.tree.uses.size());
  for (const TokenIndex use : module.tree.uses) names.push_back(withForwardSlashes(module.unquoted(use)));
  for (const syntax::Class &entity : module.tree.classes)
    for (const syntax::Component &component : entity.components)
      if (module.tokens.is(component.kind, "class"))
        names.push_back(withoutExtension(fileName(withForwardSlashes(module.unquoted(component.path)))));
  std::vector<std::string> paths;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string name = names[index] + ".es";
    if (workspace.findAmongInputs(name) != nullptr) continue;
    std::string path = workspace.findFile(module, name);
    if (path.empty() && index >= module.tree.uses.size()) path = libraryScript(name);
    if (!path.empty()) paths.push_back(std::move(path));
  }
  return paths;
}

const model::Class *lastClassOf(const model::Module &file) {
  const model::Class *last = nullptr;
  for (const model::Module *part : file.parts())
    if (part->entityClass && !part->entityClass->isTrait() && !part->entityClass->isFreeProcedure())
      last = &*part->entityClass;
  return last;
}

/// Generates the C++ of a whole program into `folder`.
class ProgramSources {
public:
  ProgramSources(Session &session, std::string folder)
      : session_(session), workspace_(session.workspace()), folder_(std::move(folder)) {}

  /// Returns nothing after an error.
  std::optional<Program> generate() {
    const std::vector<const model::Module *> &modules = workspace_.inputs();
    if (modules.empty()) return std::nullopt;
    const model::Module *last = workspace_.findInput(session_.options().inputs.back());
    // The list grows while it is read.
    for (std::size_t next = 0; next < modules.size(); ++next) { // NOLINT(modernize-loop-convert)
      for (const std::string &path : filesNeededBy(*modules[next], workspace_))
        workspace_.addInput(path, session_.diagnostics());
    }
    for (const model::Module *module : modules)
      if (!isOfLibrary(*module)) stems_[module] = fmt::format("{}/{}/script", folder_, stems_.size());
    for (const model::Module *module : modules)
      if (module->parsed && stems_.contains(module)) generate(*module);
    model::checkCollisions(modules, session_.diagnostics());
    const bool needsClass = !session_.options().run.has("--level");
    const model::Class *started = last == nullptr ? nullptr : lastClassOf(*last);
    if (needsClass && last != nullptr && last->parsed && started == nullptr)
      session_.diagnostics().reportAboutFile(Diag::MissingClass, last->path(),
                                             "there is no class to run; name the file that has one last");
    if (session_.failed() || last == nullptr) return std::nullopt;

    std::vector<emit::OutputFile> catalog =
        emit::emitCatalog(modules, "es_run_catalog", folder_ + "/catalog");
    // A library is linked if one of its headers is included, which a class component alone does not do.
    for (const model::Module *module : modules)
      if (const auto path = pathBelow(installedPath("include"), module->path()); path && isOfLibrary(*module))
        catalog.front().text += fmt::format("#include <{}.h>\n", withoutExtension(*path));
    add(std::move(catalog), {});
    removeFormerHeaders();
    if (!outputs_.commit(session_.diagnostics())) return std::nullopt;
    if (needsClass) program_.className = started->qualifiedName;
    return program_;
  }

private:
  void generate(const model::Module &module) {
    const Analysis analysis(workspace_, module, session_.diagnostics());
    if (session_.failed()) return;
    emit::Naming naming{stems_.at(&module), "", module.path(), {}};
    naming.includeStem = naming.outputStem;
    for (const TokenIndex use : module.tree.uses) {
      const auto stem = stems_.find(workspace_.findUsed(module, module.unquoted(use)));
      naming.usedHeaders.push_back(stem == stems_.end() ? "" : stem->second + ".h");
    }
    add(analysis.generate(naming), emit::startOf(module));
    // A C++ block may include another script's header by its usual name.
    const std::string name = withoutExtension(fileName(module.path())) + ".h";
    if (program_.headerNames.insert(name).second)
      for (const char *headers : {kQuotedHeaders, kAngledHeaders})
        outputs_.add({joinPath(folder_ + headers, name),
                      fmt::format("{}#include \"{}.h\"\n", emit::kBanner, naming.outputStem)},
                     KeepTimeIf::Identical);
    program_.scriptFolders.insert(parentPath(absolutePath(module.path())));
  }

  /// Those of scripts that an earlier build had would still be found.
  void removeFormerHeaders() const {
    std::error_code error;
    for (const char *headers : {kQuotedHeaders, kAngledHeaders})
      for (llvm::sys::fs::directory_iterator file(folder_ + headers, error), end; !error && file != end;
           file.increment(error))
        if (!program_.headerNames.contains(fileName(file->path())))
          std::ignore = llvm::sys::fs::remove(file->path());
  }

  void add(std::vector<emit::OutputFile> files, std::string_view start) {
    for (emit::OutputFile &file : files) {
      if (file.path.ends_with(".cpp")) program_.sources.push_back({file.path, start});
      outputs_.add(std::move(file), KeepTimeIf::Identical);
    }
  }

  Session &session_;
  model::Workspace &workspace_;
  std::string folder_;
  std::map<const model::Module *, std::string> stems_;
  OutputFiles outputs_;
  Program program_;
};

} // namespace

std::optional<std::vector<std::string>>
buildCommand(const Options &options, Toolchain &toolchain,
             const std::function<void(const std::string &)> &onSource) {
  Session session(options);
  const std::optional<Program> program = ProgramSources(session, toolchain.folder()).generate();
  for (const model::Module *module : session.workspace().inputs()) onSource(module->path());
  if (session.finish() != 0 || !program) return std::nullopt;

  const std::optional<std::string> executable = toolchain.buildProgram(*program);
  if (!executable) return std::nullopt;
  std::vector<std::string> command{*executable, "--class=" + program->className};
  for (const std::string &scripts : program->scriptFolders) command.push_back("--assets=" + scripts);
  command.insert(command.end(), options.run.programArguments.begin(), options.run.programArguments.end());
  return command;
}

int run(const Options &options) {
  try {
    // A DLL of scripts must be linked against its program, which is built after it.
    if (options.run.watch && kIsWindows)
      throw ToolchainError(
          "'ecc run --watch' does not work on Windows; a program of your own can reload with ecc::reload");
    if (options.run.watch) return watch(options);
    Toolchain toolchain(options);
    const auto command = buildCommand(options, toolchain, [](const std::string &) {});
    if (!command) return kExitFailure;
    return ChildProcess(*command, "the program", ChildProcess::Kind::Foreground).succeeds() ? 0
                                                                                            : kExitFailure;
  } catch (const ToolchainError &error) {
    llvm::errs() << "ecc: error: " << error.what() << '\n';
    return kExitFailure;
  }
}

} // namespace ecc

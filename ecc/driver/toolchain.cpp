#include "driver/toolchain.h"

#include "driver/cpp_compilation.h"
#include "driver/installation.h"
#include "driver/output_files.h"
#include "driver/runtime_linking.h"
#include "source/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <cstdlib>
#include <deque>
#include <map>
#include <thread>

namespace ecc {
namespace {

namespace fs = llvm::sys::fs;

std::vector<std::string> findCompiler() {
  std::vector<std::string> command = splitCommandLine(std::getenv("CXX"));
  const std::vector<std::string> candidates =
      command.empty() ? std::vector<std::string>{"c++", "g++", "clang++"} : std::vector{command.front()};
  command.resize(std::max<std::size_t>(command.size(), 1));
  for (const std::string &candidate : candidates) {
    if (const auto path = llvm::sys::findProgramByName(candidate); path && fs::can_execute(*path)) {
      command.front() = *path;
      return command;
    }
  }
  throw ToolchainError(fmt::format(
      "'ecc run' needs a C++20 compiler and cannot find '{}'; install one or set CXX", candidates.front()));
}

std::vector<std::string> includeFlags(const Program &program, const std::string &folder,
                                      const Options &options) {
  std::vector<std::string> flags;
  for (const std::string &include : options.settings.includeFolders)
    flags.insert(flags.end(), {"-iquote" + include, "-I" + include});
  flags.insert(flags.end(), {"-iquote" + folder + kQuotedHeaders, "-idirafter" + folder + kAngledHeaders});
  std::vector<std::string> ownFolders{"."};
  llvm::append_range(ownFolders, program.scriptFolders);
  for (const std::string &own : ownFolders) {
    // What an earlier `ecc X.es` left there must hide neither the system's header nor that of this build.
    const bool hasOldHeader = llvm::any_of(
        program.headerNames, [&](const std::string &name) { return fs::exists(joinPath(own, name)); });
    flags.push_back((hasOldHeader ? "-idirafter" : "-I") + own);
  }
  // The runtime's StdH.h is for scripts that have none of their own.
  flags.insert(flags.end(),
               {"-I" + runtimeFile("include"), "-idirafter" + runtimeFile("include/es/prologue")});
  return flags;
}

std::vector<std::string> withOptions(std::vector<std::string> command, const RunOptions &run) {
  command.insert(command.end(), {"-std=c++20", "-ffp-contract=off", run.release ? "-O2" : "-O0"});
  // cmake/EccScriptOptions.cmake has the reasons for the options about arithmetic.
  if (run.release) command.insert(command.end(), {"-DNDEBUG", "-fno-tree-slp-vectorize"});
  llvm::append_range(command, splitCommandLine(ECC_RUNTIME_FLAGS));
  llvm::append_range(command, splitCommandLine(std::getenv("CXXFLAGS")));
  return command;
}

/// What tells one program's folder from another's.
std::vector<std::string> nameOfProgram(std::vector<std::string> command, const Options &options) {
  command.insert(command.end(), {programFolder(), absolutePath("."), options.run.watch ? "--watch" : ""});
  llvm::append_range(command, options.inputs);
  return command;
}

/// Leaves a file alone that has this text, and otherwise replaces it whole.
void provideFile(const std::string &path, const std::string &text) {
  OutputFiles files;
  files.add({path, text}, KeepTimeIf::Identical);
  if (Diagnostics ignored{WarningPolicy()}; !files.commit(ignored))
    throw ToolchainError("cannot write " + path);
}

bool runLinker(std::vector<std::string> command, const std::string &output) {
  command.insert(command.end(), {"-o", output});
  llvm::append_range(command, splitCommandLine(std::getenv("LDFLAGS")));
  return ChildProcess(command, "the linker", ChildProcess::Kind::Tool).succeeds();
}

} // namespace

Toolchain::Toolchain(const Options &options)
    : options_(options),
      cache_(nameOfProgram(withOptions(splitCommandLine(std::getenv("CXX")), options.run), options)) {}

void Toolchain::findCommands() {
  if (!compiler_.empty()) return;
  compiler_ = findCompiler();
  scriptCommand_ = withOptions(compiler_, options_.run);
  if (!options_.run.watch) return;
  // clang has no unique symbols, and refuses the option.
  std::vector<std::string> probe = compiler_;
  probe.insert(probe.end(), {"-fno-gnu-unique", "-Werror", "-fsyntax-only", "-xc++", "/dev/null"});
  if (ChildProcess(probe, "the C++ compiler", ChildProcess::Kind::Tool, "/dev/null").succeeds())
    scriptCommand_.emplace_back("-fno-gnu-unique");
  scriptCommand_.insert(scriptCommand_.end(), {"-fPIC", "-DES_RELOADABLE"});
}

std::string Toolchain::precompile(std::string_view start) const {
  // It pays only from the second build on, and must come before any other header.
  const auto mayForceHeader = [](const std::string &word) {
    return word.starts_with("-include") || word.starts_with("-imacros") || word.starts_with('@');
  };
  if (start.empty() || (cache_.isTemporary() && !options_.run.watch) ||
      llvm::any_of(scriptCommand_, mayForceHeader))
    return {};
  std::vector<std::string> command = scriptCommand_;
  command.insert(command.end(), {"-I" + runtimeFile("include"), "-xc++-header"});
  const std::string shared = cache_.headerFolder(withEnvironment(command));
  std::string header = fmt::format("{}/{}.h", shared, start);
  command.push_back(header);
  CppCompilation compilation(command, header + ".gch");
  if (compilation.isCurrent()) return header;

  // Doing without is quicker than waiting for another run. What fails here is reported by the script's own
  // build.
  if (const FolderLock lock(shared); lock.result() == FolderLock::Result::Held) {
    provideFile(header, emit::textOfStart(start));
    compilation.start();
    if (compilation.succeeds(/*printsMessages=*/false)) return header;
  }
  return {};
}

bool Toolchain::compile(const Program &program) const {
  std::vector<std::string> common = scriptCommand_;
  llvm::append_range(common, includeFlags(program, folder(), options_));
  std::map<std::string_view, std::string> headers;
  std::deque<CppCompilation> running;
  bool compiled = true;
  const auto finishOldest = [&] {
    compiled = running.front().succeeds(/*printsMessages=*/true) && compiled;
    running.pop_front();
  };
  for (const auto &[source, start] : program.sources) {
    if (running.size() >= std::max(1U, std::thread::hardware_concurrency())) finishOldest();
    if (!compiled) break;
    if (!headers.contains(start)) headers[start] = precompile(start);
    const std::string &header = headers[start];
    std::vector<std::string> command = common;
    if (!header.empty()) command.insert(command.end(), {"-include", header});
    command.insert(command.end(), {"-c", source});
    if (running.emplace_back(command, source + ".o", header.empty() ? "" : header + ".gch").isCurrent())
      running.pop_back();
    else
      running.back().start();
  }
  while (!running.empty()) finishOldest();
  return compiled;
}

std::optional<std::string> Toolchain::linkWithRuntime(std::vector<std::string> command,
                                                      std::span<const std::string> objects) const {
  BuildRecord record(fmt::format("{}/program{}{}", folder(), mayUseLevels(options_.run) ? "-with-levels" : "",
                                 kIsWindows ? ".exe" : ""),
                     withEnvironment(command));
  // Which files such flags lead to is known only to the linker.
  const bool hasOwnFlags = !splitCommandLine(std::getenv("LDFLAGS")).empty();
  if (!hasOwnFlags && record.isCurrent()) return record.output();
  record.begin();
  std::vector<std::string> included;
  for (const std::string &object : objects) llvm::append_range(included, filesReadFor(object));
  const RuntimeLinking runtime = linkingOfRuntime(compiler_, included, options_.run, folder());
  llvm::append_range(command, runtime.arguments);
  if (!runLinker(command, record.output())) return std::nullopt;
  command.push_back(installedPath("lib/ecc/libraries.txt"));
  if (!hasOwnFlags && runtime.isComplete) record.finish(filesNamedBy(command));
  return record.output();
}

std::optional<std::string> Toolchain::buildLoader() {
  findCommands();
  const std::string source = folder() + "/no_scripts.cpp";
  provideFile(source,
              std::string(emit::kBanner) +
                  "#include <es/catalog.h>\n"
                  "static const es::Module *const modules[1]{};\n"
                  "[[gnu::visibility(\"hidden\")]] extern const es::Catalog es_run_catalog{modules};\n");
  std::vector<std::string> command = withOptions(compiler_, options_.run);
  command.insert(command.end(), {"-I" + runtimeFile("include"), source});
  return linkWithRuntime(std::move(command), {});
}

std::optional<std::string> Toolchain::buildProgram(const Program &program) {
  findCommands();
  if (!compile(program)) return std::nullopt;
  std::vector<std::string> objects;
  objects.reserve(program.sources.size());
  for (const Program::Source &source : program.sources) objects.push_back(source.path + ".o");
  std::vector<std::string> command = scriptCommand_;
  llvm::append_range(command, objects);
  if (options_.run.watch) {
    // Or else a script's function would give way to one of that name in the loader or the C library.
    command.insert(command.end(), {"-shared", "-Wl,-Bsymbolic-functions"});
    const std::string library = folder() + "/scripts";
    return runLinker(std::move(command), library) ? std::optional(library) : std::nullopt;
  }
  return linkWithRuntime(std::move(command), objects);
}

} // namespace ecc

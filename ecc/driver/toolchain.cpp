#include "driver/toolchain.h"

#include "driver/installation.h"
#include "driver/process.h"
#include "source/paths.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>

#include <cstdlib>
#include <deque>
#include <fstream>
#include <thread>

namespace ecc {
namespace {

namespace fs = llvm::sys::fs;

void appendWords(const char *text, std::vector<std::string> &words) {
  if (text == nullptr) return;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> parts;
  if (kIsWindows)
    llvm::cl::TokenizeWindowsCommandLine(text, saver, parts);
  else
    llvm::cl::TokenizeGNUCommandLine(text, saver, parts);
  words.insert(words.end(), parts.begin(), parts.end());
}

std::vector<std::string> findCompiler() {
  std::vector<std::string> command;
  appendWords(std::getenv("CXX"), command);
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

std::string besideCompiler(std::string_view relative) {
  std::string path = installedPath(relative);
  if (!fs::exists(path))
    throw ToolchainError(fmt::format("'ecc run' needs the runtime and cannot find '{}'", path));
  return path;
}

/// Whether the C++ compiler's dependency rules name one of the library's headers.
bool isIncluded(const RuntimeLibrary &library, const std::string &rules) {
  return llvm::any_of(library.files, [&](const std::string &file) {
    return llvm::any_of(std::string_view(" \r\n"),
                        [&](char end) { return rules.find("/" + file + end) != std::string::npos; });
  });
}

/// Whether the linker can find what the library needs of the system.
bool isLinkable(const RuntimeLibrary &library, const std::vector<std::string> &compiler,
                const std::string &folder) {
  std::vector<std::string> command = compiler;
  command.insert(command.end(), {"-shared", "-nostdlib", "-o", folder + "/probe"});
  llvm::append_range(command, library.flags);
  appendWords(std::getenv("LDFLAGS"), command);
  return ChildProcess(command, "the linker", ChildProcess::Kind::SilentTool).succeeds();
}

/// The linker's arguments for the runtime. A library that needs something of the system is left out unless
/// the run has a use for it.
std::vector<std::string> runtimeToLink(const std::string &rules, const RunOptions &run,
                                       const std::string &folder) {
  const std::vector<RuntimeLibrary> libraries = runtimeLibraries();
  const auto level =
      llvm::find_if(libraries, [](const RuntimeLibrary &library) { return library.name == "level"; });
  const bool needsLevel = run.has("--level") || run.has("--dictionary") ||
                          (level != libraries.end() && isIncluded(*level, rules));
  // A save may be of a level.
  const bool hasLevel = (needsLevel || run.has("--load") || run.has("--console") || run.watch) &&
                        level != libraries.end() && isLinkable(*level, findCompiler(), folder);
  if (needsLevel && !hasLevel)
    throw ToolchainError(
        level == libraries.end()
            ? "levels need ecc::level, which was left out of this build for lack of pugixml"
            : "levels need pugixml, which the linker cannot find; on Debian, install libpugixml-dev");

  std::vector<std::string> arguments{besideCompiler("lib/libes_runner.a")};
  std::set<std::string> needed{"core", "scene", "shell", "reload"};
  if (hasLevel) {
    arguments.insert(arguments.begin(), besideCompiler("lib/libes_level_runner.a"));
    needed.insert("level");
  }
  if (run.watch) arguments.insert(arguments.end(), {"-rdynamic", "-Wl,--whole-archive"});
  // On Windows the compiler's DLLs need not be on the path.
  std::vector<std::string> flags{kIsWindows ? "-static" : "-ldl"};
  for (const RuntimeLibrary &library : llvm::reverse(libraries)) {
    const bool isWanted = run.watch ? library.flags.empty() || isLinkable(library, findCompiler(), folder)
                                    : isIncluded(library, rules);
    if (!needed.contains(library.name) && !isWanted) continue;
    needed.insert(library.needs.begin(), library.needs.end());
    arguments.push_back(besideCompiler("lib/libes_" + library.name + ".a"));
    llvm::append_range(flags, library.flags);
  }
  if (run.watch) arguments.emplace_back("-Wl,--no-whole-archive");
  llvm::append_range(arguments, flags);
  return arguments;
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
               {"-I" + besideCompiler("include"), "-idirafter" + besideCompiler("include/es/prologue")});
  return flags;
}

std::vector<std::string> compilerCommand(const Options &options) {
  std::vector<std::string> common = findCompiler();
  common.insert(common.end(), {"-std=c++20", "-ffp-contract=off", options.run.release ? "-O2" : "-O0"});
  // cmake/EccScriptOptions.cmake has the reasons for the options about arithmetic.
  if (options.run.release) common.insert(common.end(), {"-DNDEBUG", "-fno-tree-slp-vectorize"});
  appendWords(ECC_RUNTIME_FLAGS, common);
  appendWords(std::getenv("CXXFLAGS"), common);
  return common;
}

std::optional<std::string> link(std::vector<std::string> command, const std::string &output) {
  command.insert(command.end(), {"-o", output});
  appendWords(std::getenv("LDFLAGS"), command);
  if (!ChildProcess(command, "the linker", ChildProcess::Kind::Tool).succeeds()) return std::nullopt;
  return output;
}

/// clang has no such symbols, and refuses the option.
bool hasUniqueSymbols(std::vector<std::string> command) {
  command.insert(command.end(), {"-fno-gnu-unique", "-Werror", "-E", "-xc++", "/dev/null"});
  return ChildProcess(command, "the C++ compiler", ChildProcess::Kind::SilentTool).succeeds();
}

} // namespace

std::optional<std::string> buildLoader(const std::string &folder, const Options &options) {
  const std::string source = folder + "/no_scripts.cpp";
  std::ofstream(source)
      << "#include <es/catalog.h>\nstatic const es::Module *const modules[1]{};\n"
         "[[gnu::visibility(\"hidden\")]] extern const es::Catalog es_run_catalog{modules};\n";
  std::vector<std::string> command = compilerCommand(options);
  command.insert(command.end(), {"-I" + besideCompiler("include"), source});
  llvm::append_range(command, runtimeToLink("", options.run, folder));
  return link(std::move(command), folder + "/program");
}

std::optional<std::string> buildProgram(const Program &program, const std::string &folder,
                                        const Options &options) {
  std::vector<std::string> common = compilerCommand(options);
  if (options.run.watch) {
    if (hasUniqueSymbols(findCompiler())) common.emplace_back("-fno-gnu-unique");
    common.insert(common.end(), {"-fPIC", "-DES_RELOADABLE"});
  }
  std::vector<std::string> compile = common;
  llvm::append_range(compile, includeFlags(program, folder, options));
  compile.emplace_back("-c");

  std::vector<std::string> linker = common;
  std::deque<ChildProcess> running;
  bool compiled = true;
  const auto finishOldest = [&] {
    compiled = running.front().succeeds() && compiled;
    running.pop_front();
  };
  for (const std::string &source : program.sources) {
    if (running.size() >= std::max(1U, std::thread::hardware_concurrency())) finishOldest();
    if (!compiled) break;
    std::vector<std::string> command = compile;
    command.insert(command.end(), {source, "-o", source + ".o", "-MD", "-MF", source + ".d"});
    running.emplace_back(command, "the C++ compiler", ChildProcess::Kind::Tool);
    linker.push_back(source + ".o");
  }
  while (!running.empty()) finishOldest();
  if (!compiled) return std::nullopt;

  if (options.run.watch) {
    // Or else a script's function would give way to one of that name in the loader or the C library.
    linker.insert(linker.end(), {"-shared", "-Wl,-Bsymbolic-functions"});
    return link(std::move(linker), folder + "/scripts");
  }
  std::string rules;
  for (const std::string &source : program.sources)
    if (const auto rule = llvm::MemoryBuffer::getFile(source + ".d")) rules += (*rule)->getBuffer();
  llvm::append_range(linker, runtimeToLink(rules, options.run, folder));
  return link(std::move(linker), folder + (kIsWindows ? "/program.exe" : "/program"));
}

} // namespace ecc

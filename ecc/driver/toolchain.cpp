#include "driver/toolchain.h"

#include "driver/installation.h"
#include "source/paths.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>

#include <csignal>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <thread>

namespace ecc {
namespace {

namespace fs = llvm::sys::fs;

void appendWords(const char *text, std::vector<std::string> &words) {
  if (text == nullptr) return;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> parts;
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
    return rules.find("/" + file + " ") != std::string::npos ||
           rules.find("/" + file + "\n") != std::string::npos;
  });
}

/// Whether the linker can find what the library needs of the system.
bool isLinkable(const RuntimeLibrary &library, const std::vector<std::string> &compiler,
                const std::string &folder) {
  std::vector<std::string> command = compiler;
  command.insert(command.end(), {"-shared", "-nostdlib", "-o", folder + "/probe"});
  llvm::append_range(command, library.flags);
  appendWords(std::getenv("LDFLAGS"), command);
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  const llvm::Optional<llvm::StringRef> nowhere[]{llvm::StringRef(), llvm::StringRef(), llvm::StringRef()};
  return llvm::sys::ExecuteAndWait(command.front(), arguments, llvm::None, nowhere) == 0;
}

/// The linker's arguments for the runtime. A library that needs something of the system is left out unless
/// the run has a use for it.
std::vector<std::string> runtimeToLink(const Program &program, const RunOptions &run,
                                       const std::string &folder) {
  std::string rules;
  for (const std::string &source : program.sources)
    if (const auto rule = llvm::MemoryBuffer::getFile(source + ".d")) rules += (*rule)->getBuffer();
  const std::vector<RuntimeLibrary> libraries = runtimeLibraries();
  const auto level =
      llvm::find_if(libraries, [](const RuntimeLibrary &library) { return library.name == "level"; });
  const bool needsLevel = run.has("--level") || run.has("--dictionary") ||
                          (level != libraries.end() && isIncluded(*level, rules));
  // A save may be of a level.
  const bool hasLevel = (needsLevel || run.has("--load") || run.has("--console")) &&
                        level != libraries.end() && isLinkable(*level, findCompiler(), folder);
  if (needsLevel && !hasLevel)
    throw ToolchainError(
        level == libraries.end()
            ? "levels need ecc::level, which was left out of this build for lack of pugixml"
            : "levels need pugixml, which the linker cannot find; on Debian, install libpugixml-dev");

  std::vector<std::string> arguments{besideCompiler("lib/libes_runner.a")};
  std::set<std::string> needed{"core", "scene", "shell"};
  if (hasLevel) {
    arguments.insert(arguments.begin(), besideCompiler("lib/libes_level_runner.a"));
    needed.insert("level");
  }
  for (const RuntimeLibrary &library : llvm::reverse(libraries)) {
    if (!needed.contains(library.name) && !isIncluded(library, rules)) continue;
    needed.insert(library.needs.begin(), library.needs.end());
    arguments.push_back(besideCompiler("lib/libes_" + library.name + ".a"));
    llvm::append_range(arguments, library.flags);
  }
  return arguments;
}

llvm::sys::ProcessInfo start(const std::vector<std::string> &command) {
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  std::string problem;
  bool failed = false;
  const llvm::sys::ProcessInfo process =
      llvm::sys::ExecuteNoWait(command.front(), arguments, {}, {}, 0, &problem, &failed);
  if (failed) throw ToolchainError(fmt::format("cannot start '{}': {}", command.front(), problem));
  return process;
}

bool succeeds(const llvm::sys::ProcessInfo &process, std::string_view name) {
  std::string problem;
  const int status = llvm::sys::Wait(process, 0, /*WaitUntilTerminates=*/true, &problem).ReturnCode;
  if (status < 0) throw ToolchainError(fmt::format("the {} ended abnormally: {}", name, problem));
  return status == 0;
}

} // namespace

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> path;
  if (const std::error_code error = fs::createUniqueDirectory("ecc-run", path))
    throw ToolchainError("cannot make a temporary folder: " + error.message());
  path_ = absolutePath(std::string(path));
  // Ctrl-C reaches the child too. Outliving it is what lets the folder be removed.
  std::signal(SIGINT, [](int) {});
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::optional<std::string> buildProgram(const Program &program, const std::string &folder,
                                        const Options &options) {
  std::vector<std::string> common = findCompiler();
  common.insert(common.end(), {"-std=c++20", "-ffp-contract=off", options.run.release ? "-O2" : "-O0"});
  // runtime/CMakeLists.txt has the reasons for the options about arithmetic.
  if (options.run.release) common.insert(common.end(), {"-DNDEBUG", "-fno-tree-slp-vectorize"});
  appendWords(ECC_RUNTIME_FLAGS, common);
  appendWords(std::getenv("CXXFLAGS"), common);

  std::vector<std::string> compile = common;
  for (const std::string &include : options.settings.includeFolders) compile.push_back("-I" + include);
  compile.insert(compile.end(), {"-I" + folder + "/include", "-I."});
  for (const std::string &scripts : program.scriptFolders) compile.push_back("-I" + scripts);
  compile.insert(compile.end(),
                 {"-I" + besideCompiler("include"), "-I" + besideCompiler("include/es/prologue"), "-c"});

  const std::string executable = folder + "/program";
  std::vector<std::string> link = common;
  link.insert(link.end(), {"-o", executable});
  std::deque<llvm::sys::ProcessInfo> running;
  bool compiled = true;
  const auto finishOldest = [&] {
    compiled = succeeds(running.front(), "C++ compiler") && compiled;
    running.pop_front();
  };
  for (const std::string &source : program.sources) {
    if (running.size() >= std::max(1U, std::thread::hardware_concurrency())) finishOldest();
    if (!compiled) break;
    std::vector<std::string> command = compile;
    command.insert(command.end(), {source, "-o", source + ".o", "-MD", "-MF", source + ".d"});
    running.push_back(start(command));
    link.push_back(source + ".o");
  }
  while (!running.empty()) finishOldest();
  if (!compiled) return std::nullopt;

  llvm::append_range(link, runtimeToLink(program, options.run, folder));
  appendWords(std::getenv("LDFLAGS"), link);
  return succeeds(start(link), "linker") ? std::optional(executable) : std::nullopt;
}

ChildProcess::ChildProcess(const std::vector<std::string> &command)
    : process_(std::make_unique<llvm::sys::ProcessInfo>(start(command))) {}

ChildProcess::~ChildProcess() = default;

std::optional<int> ChildProcess::poll() {
  std::string problem;
  const llvm::sys::ProcessInfo ended = llvm::sys::Wait(*process_, 0, /*WaitUntilTerminates=*/false, &problem);
  if (ended.Pid == 0) return std::nullopt;
  if (ended.ReturnCode < 0) throw ToolchainError("the program ended abnormally: " + problem);
  return ended.ReturnCode;
}

bool execute(const std::vector<std::string> &command) { return succeeds(start(command), "program"); }

} // namespace ecc

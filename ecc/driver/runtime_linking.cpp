#include "driver/runtime_linking.h"

#include "driver/cpp_compilation.h"
#include "driver/installation.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ecc {
namespace {

bool isIncluded(const RuntimeLibrary &library, const std::vector<std::string> &included) {
  return llvm::any_of(library.files, [&](const std::string &file) {
    const std::string end = "/" + file;
    return llvm::any_of(included, [&](const std::string &path) { return path.ends_with(end); });
  });
}

/// Whether the linker can find what the library needs of the system.
bool isLinkable(const RuntimeLibrary &library, const std::vector<std::string> &compiler,
                const std::string &folder) {
  std::vector<std::string> command = compiler;
  command.insert(command.end(), {"-shared", "-nostdlib", "-o", folder + "/probe"});
  llvm::append_range(command, library.flags);
  llvm::append_range(command, splitCommandLine(std::getenv("LDFLAGS")));
  return ChildProcess(command, "the linker", ChildProcess::Kind::SilentTool).succeeds();
}

} // namespace

bool mayUseLevels(const RunOptions &run) {
  // A save may be of a level.
  return run.has("--level") || run.has("--dictionary") || run.has("--load") || run.has("--console") ||
         run.watch;
}

RuntimeLinking linkingOfRuntime(const std::vector<std::string> &compiler,
                                const std::vector<std::string> &included, const RunOptions &run,
                                const std::string &folder) {
  const std::vector<RuntimeLibrary> libraries = runtimeLibraries();
  bool isComplete = true;
  const auto canLink = [&](const RuntimeLibrary &library) {
    const bool can = library.flags.empty() || isLinkable(library, compiler, folder);
    isComplete = isComplete && can;
    return can;
  };
  const auto level =
      llvm::find_if(libraries, [](const RuntimeLibrary &library) { return library.name == "level"; });
  const bool needsLevel = run.has("--level") || run.has("--dictionary") ||
                          (level != libraries.end() && isIncluded(*level, included));
  const bool hasLevel = (needsLevel || mayUseLevels(run)) && level != libraries.end() && canLink(*level);
  if (needsLevel && !hasLevel)
    throw ToolchainError(
        level == libraries.end()
            ? "levels need ecc::level, which was left out of this build for lack of pugixml"
            : "levels need pugixml, which the linker cannot find; on Debian, install libpugixml-dev");

  std::vector<std::string> arguments{runtimeFile("lib/libes_runner.a")};
  std::set<std::string> needed{"core", "scene", "shell", "reload"};
  if (hasLevel) {
    arguments.insert(arguments.begin(), runtimeFile("lib/libes_level_runner.a"));
    needed.insert("level");
  }
  if (run.watch) arguments.insert(arguments.end(), {"-rdynamic", "-Wl,--whole-archive"});
  // On Windows the compiler's DLLs need not be on the path.
  std::vector<std::string> flags{kIsWindows ? "-static" : "-ldl"};
  for (const RuntimeLibrary &library : llvm::reverse(libraries)) {
    const bool isWanted = run.watch ? canLink(library) : isIncluded(library, included);
    if (!needed.contains(library.name) && !isWanted) continue;
    needed.insert(library.needs.begin(), library.needs.end());
    arguments.push_back(runtimeFile("lib/libes_" + library.name + ".a"));
    llvm::append_range(flags, library.flags);
  }
  if (run.watch) arguments.emplace_back("-Wl,--no-whole-archive");
  llvm::append_range(arguments, flags);
  return {arguments, isComplete};
}

} // namespace ecc

#include "driver/llvm_tools.h"

#include "driver/process.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace ecc {

std::string findLlvmTool(const std::string &tool, const std::string &chosen) {
  constexpr int kOldestVersion = 14, kNewestVersion = 30;
  std::vector<std::string> names{chosen.empty() ? tool : chosen};
  for (int version = kNewestVersion; chosen.empty() && version >= kOldestVersion; --version)
    names.push_back(fmt::format("{}-{}", tool, version));
  for (const std::string &name : names)
    if (const auto path = llvm::sys::findProgramByName(name); path && llvm::sys::fs::can_execute(*path))
      return *path;
  throw ToolchainError(fmt::format(
      "cannot find the program '{0}'; install {1} {2} or later, or name it with --{1} or in ecc.toml",
      names.front(), tool, kOldestVersion));
}

} // namespace ecc

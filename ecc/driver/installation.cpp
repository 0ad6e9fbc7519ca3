#include "driver/installation.h"

#include "driver/process.h"
#include "source/paths.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ecc {

std::string programFolder() {
  static const std::string folder = parentPath(llvm::sys::fs::getMainExecutable("ecc", nullptr));
  return folder;
}

std::string installedPath(std::string_view relative) {
  return joinPath(parentPath(programFolder()), relative);
}

std::string runtimeFile(std::string_view relative) {
  std::string path = installedPath(relative);
  if (!llvm::sys::fs::exists(path))
    throw ToolchainError(fmt::format("'ecc run' needs the runtime and cannot find '{}'", path));
  return path;
}

// ecc_finish_runtime() in cmake/EccRuntimeLibrary.cmake writes the list.
std::vector<RuntimeLibrary> runtimeLibraries() {
  std::vector<RuntimeLibrary> libraries;
  const auto list = llvm::MemoryBuffer::getFile(installedPath("lib/ecc/libraries.txt"));
  if (!list) return libraries;
  for (llvm::line_iterator line(**list); !line.is_at_end(); ++line) {
    const auto [key, value] = line->split(' ');
    if (key == "library") libraries.push_back({value.str(), {}, {}, {}});
    if (libraries.empty()) continue;
    if (key == "needs") libraries.back().needs.push_back(value.str());
    if (key == "flag") libraries.back().flags.push_back(value.str());
    if (key == "file") libraries.back().files.push_back(value.str());
  }
  return libraries;
}

} // namespace ecc

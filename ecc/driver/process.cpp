// What is the same on every system.
#include "driver/process.h"

#include "driver/signals.h"
#include "source/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>

namespace ecc {

ScratchFolder::ScratchFolder() {
  deferInterruptions();
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("ecc-run", path))
    throw ToolchainError("cannot make a temporary folder: " + error.message());
  path_ = absolutePath(std::string(path));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

bool ChildProcess::succeeds() {
  deferInterruptions();
  awaitChild([this] { return hasEnded(); });
  return poll() == 0;
}

} // namespace ecc

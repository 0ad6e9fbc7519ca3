#pragma once

#include "driver/toolchain.h"

#include <functional>

/// The parts of `ecc run`. They throw `ToolchainError` and `Interrupted`.
namespace ecc {

/// Builds the scripts and returns the command that runs them, or nothing once the errors are
/// printed. Either way, `onSource` gets the path of each script that was read, before C++ is compiled. Under
/// `--watch`, the command's first word is a library, in whose place the loader goes.
std::optional<std::vector<std::string>>
buildCommand(const Options &options, Toolchain &toolchain,
             const std::function<void(const std::string &)> &onSource);

/// `ecc run --watch`. Returns the exit code.
int watch(const Options &options);

} // namespace ecc

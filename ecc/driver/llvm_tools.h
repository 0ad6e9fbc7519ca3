#pragma once

#include <string>

namespace ecc {

/// The path of a program of LLVM's, such as "clangd". `chosen` is the name or the path that the user has
/// given. If that is empty, it is the tool's plain name on the path, or else the newest with a version after
/// its name.
///
/// Throws `ToolchainError`.
std::string findLlvmTool(const std::string &tool, const std::string &chosen);

} // namespace ecc

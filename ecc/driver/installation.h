#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The files around the running `ecc`. A build tree and an installation have the same layout, and both may
/// move.
namespace ecc {

std::string programFolder();

/// The path of something like "include" or "lib/libes_core.a", whether or not it exists.
std::string installedPath(std::string_view relative);

/// The same for what `ecc run` cannot do without. Throws `ToolchainError` if it is missing.
std::string runtimeFile(std::string_view relative);

struct RuntimeLibrary {
  std::string name;
  /// The other libraries of the runtime that it links.
  std::vector<std::string> needs;
  /// For the linker, to find what it needs of the system.
  std::vector<std::string> flags;
  /// Its headers and scripts, below "include".
  std::vector<std::string> files;
};

/// The libraries of the runtime, each after those that it needs. Empty if the runtime is not there.
std::vector<RuntimeLibrary> runtimeLibraries();

} // namespace ecc

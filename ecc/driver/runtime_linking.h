#pragma once

#include "driver/options.h"

namespace ecc {

struct RuntimeLinking {
  /// For the linker, after the program's own objects.
  std::vector<std::string> arguments;
  /// False if a library that might be of use is left out, since the system lacks what it needs.
  bool isComplete = true;
};

/// Whether a run needs levels, or may find that it does.
bool mayUseLevels(const RunOptions &run);

/// What `ecc run` links of the runtime, given the files that the program includes. A library that needs
/// something of the system is left out unless the run has a use for it. The linker is tried out in `folder`.
/// Throws `ToolchainError` and `Interrupted`.
RuntimeLinking linkingOfRuntime(const std::vector<std::string> &compiler,
                                const std::vector<std::string> &included, const RunOptions &run,
                                const std::string &folder);

} // namespace ecc

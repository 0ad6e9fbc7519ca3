#pragma once

#include "driver/options.h"

namespace ecc {

/// `ecc lsp`: answers on the standard streams until the editor leaves, and returns the exit code.
int serveEditor(const Options &options);

} // namespace ecc

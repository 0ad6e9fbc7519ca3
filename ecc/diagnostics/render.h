#pragma once

#include "diagnostics/diagnostics.h"

#include <string>

namespace ecc {

enum class DiagnosticFormat : std::uint8_t {
  Clang, ///< `file:line:column: error: text`, then the source line and a caret
  Msvc,  ///< `absolute path(line): Error: text`, which Visual Studio follows
  Json,  ///< one array for the whole run
};

/// Everything in `diagnostics`, as text for standard error. Colour applies to the Clang format only.
std::string render(const Diagnostics &diagnostics, DiagnosticFormat format, bool colour = false);

} // namespace ecc

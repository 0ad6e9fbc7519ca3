#pragma once

#include <string_view>

namespace ecc {

/// The section of docs/diagnostics.md for a diagnostic, without its heading. It is empty if there is none.
std::string_view manualEntry(std::string_view name);

} // namespace ecc

#pragma once

#include "diagnostics/diagnostics.h"
#include "parse/shaper.h"
#include "syntax/tree.h"

#include <optional>

namespace ecc {

/// The most terminals in one file. A statement is one to six of them.
inline constexpr std::size_t kMaxTerminals = 3'000'000;

/// Returns nothing after a syntax error. All the errors that can be told apart are reported.
std::optional<syntax::File> parse(const Tokens &tokens, ParseDepth depth, Diagnostics &diagnostics);

} // namespace ecc

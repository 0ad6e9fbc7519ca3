#pragma once

#include "diagnostics/diagnostics.h"
#include "parse/shaper.h"
#include "syntax/tree.h"

namespace ecc {

/// The most terminals in one file. A statement is one to six of them.
inline constexpr std::size_t kMaxTerminals = 3'000'000;

struct ParseResult {
  /// After an error, all that could still be made out.
  syntax::File tree;
  bool hasErrors = false;
};

/// Reports all the errors that can be told apart. Where the scanner had to guess it reports none, since they
/// would most likely follow from that guess.
ParseResult parse(const Tokens &tokens, ParseDepth depth, Diagnostics &diagnostics);

} // namespace ecc

#pragma once

#include "lex/tokens.h"

#include <span>

/// One brace too few or too many makes every brace around it take its neighbour's partner, so the count fails
/// far from the mistake. These find the place by indentation. The brackets before the failure must have been
/// paired.
namespace ecc {

struct MissingBrace {
  TokenIndex opener = kNoToken;
  /// The token before which its `}` most likely belongs.
  TokenIndex before = kNoToken;
};

/// `open` are the brackets that are still open at `end`, outermost first. The last is a brace.
MissingBrace findMissingBrace(const Tokens &tokens, std::span<const TokenIndex> open, TokenIndex end);

/// The `}` that is most likely one too many, when the one at `unpaired` closes nothing.
TokenIndex findSurplusBrace(const Tokens &tokens, TokenIndex unpaired);

} // namespace ecc

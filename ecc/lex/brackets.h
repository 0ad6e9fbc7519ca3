#pragma once

#include "diagnostics/diagnostics.h"
#include "lex/tokens.h"

namespace ecc {

/// The deepest nesting of brackets, of conditionals, and of statements.
inline constexpr std::size_t kMaxNesting = 256;

/// Sets `partner` and `conditionalDepth`, and turns each bracket that has no partner into an `Operator`.
///
/// When one branch of an `#if` opens or closes a bracket, the later branches are taken to do the same, and
/// their brackets that do not pair inside the branch are left out of the count.
void pairBrackets(Tokens &tokens, Diagnostics &diagnostics);

/// The same for a whole file. A `{` that is never closed gets a missing `}` where the indentation suggests,
/// and a `}` too many is found in the same way, so that the code around such a mistake keeps its structure.
void pairBracketsWithRecovery(Tokens &tokens, Diagnostics &diagnostics);

/// Whether a line starts here that can only begin a declaration of the file, such as `event EHit`.
bool startsDeclaration(const Tokens &tokens, TokenIndex at);

/// Whether `properties:` or another section heading starts here.
bool startsSection(const Tokens &tokens, TokenIndex at);

} // namespace ecc

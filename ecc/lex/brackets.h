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

/// Whether `properties:` or another section heading starts here.
bool startsSection(const Tokens &tokens, TokenIndex at);

} // namespace ecc

#pragma once

#include "syntax/tree.h"

#include <optional>

namespace ecc::syntax {

/// The .es statement that the word at `at` begins, judged by the tokens after it: `stop;` is one, `stop = 1;`
/// and `stop();` are C++. `return` is not covered, since it is a keyword everywhere.
std::optional<StatementKind> entityStatementAt(const Tokens &tokens, TokenIndex at);

/// The end of the `await P(...)` or `await other->P(...)` that starts here, or `kNoToken`.
TokenIndex endOfAwait(const Tokens &tokens, TokenIndex at);

/// Whether a statement could start at `at`, judged by the token before it.
bool couldStartStatement(const Tokens &tokens, TokenIndex at);

/// Calls `found` for each .es statement in C++ that ecc does not take apart.
template <class Found>
void forEachBuriedStatement(const Tokens &tokens, TokenRange code, const Found &found) {
  for (TokenIndex at = code.begin + 1; at < code.end; ++at) {
    if (!tokens.isIdentifier(at)) continue;
    const auto kind = syntax::entityStatementAt(tokens, at);
    if (!kind || *kind == StatementKind::On || *kind == StatementKind::Otherwise) continue;
    const bool endsList = tokens.kind(at + 1) == TokenKind::RBrace;
    if (!endsList && syntax::couldStartStatement(tokens, at)) found(at, *kind);
  }
}

} // namespace ecc::syntax

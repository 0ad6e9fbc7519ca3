#include "syntax/statement_keywords.h"

#include "syntax/cpp_declaration.h"

namespace ecc::syntax {

/// Whether the file has the word anywhere but at the start of a statement, as where it declares such a
/// function.
static bool hasOwnTickwait(const Tokens &tokens) {
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    const bool isOpaque = tokens.kind(at) == TokenKind::Directive || tokens.kind(at) == TokenKind::CppBlock;
    if (isOpaque ? tokens.text(at).find("tickwait") != std::string_view::npos
                 : tokens.is(at, "tickwait") && !couldStartStatement(tokens, at) && !tokens.is(at - 1, ":"))
      return true;
  }
  return false;
}

std::optional<StatementKind> entityStatementAt(const Tokens &tokens, TokenIndex at) {
  if (!tokens.isIdentifier(at)) return std::nullopt;
  const std::string_view word = tokens.text(at);
  switch (tokens.kind(at + 1)) {
  case TokenKind::Semicolon:
  case TokenKind::RBrace:
    // A brace here is a missing semicolon in a statement, or the end of an initialiser list.
    if (tokens.kind(at + 1) == TokenKind::RBrace && tokens.kind(at - 1) != TokenKind::Semicolon &&
        tokens.kind(at - 2) != TokenKind::Colon)
      break;
    if (word == "stop") return StatementKind::Stop;
    if (word == "resume") return StatementKind::Resume;
    if (word == "pass") return StatementKind::Pass;
    break;
  case TokenKind::LBrace:
    if (word == "race") return StatementKind::Race;
    if (word == "sync") return StatementKind::Sync;
    if (word == "branch") return StatementKind::Fork;
    if (word == "defer") return StatementKind::Defer;
    break;
  case TokenKind::Identifier:
    if (word == "race" && tokens.is(at + 1, "for")) return StatementKind::Race;
    if (word == "sync" && tokens.is(at + 1, "for")) return StatementKind::Sync;
    if (word == "jump") return StatementKind::Jump;
    if (word == "call") return StatementKind::Call;
    if (word == "autocall") return StatementKind::AutoCall;
    if (word == "waitevent") return StatementKind::WaitEvent;
    break;
  case TokenKind::LParen: {
    const TokenKind after = tokens.kind(tokens.skip(at + 1));
    const bool beforeBody = after == TokenKind::LBrace || after == TokenKind::Colon;
    if (word == "waituntil" && after == TokenKind::Semicolon) return StatementKind::WaitUntil;
    if (word == "autowait") return StatementKind::AutoWait;
    if (word == "tickwait" && after == TokenKind::Semicolon && !hasOwnTickwait(tokens))
      return StatementKind::AutoWait;
    if (word == "waitevent") return StatementKind::WaitEvent;
    if (word == "wait" && after == TokenKind::LBrace) return StatementKind::Wait;
    if (word == "on" && beforeBody) return StatementKind::On;
    if (word == "otherwise" && beforeBody) return StatementKind::Otherwise;
    break;
  }
  default: break;
  }
  return std::nullopt;
}

TokenIndex endOfAwait(const Tokens &tokens, TokenIndex at) {
  if (!tokens.is(at, "await") || !tokens.isIdentifier(at + 1) || tokens.isAny(at - 1, {".", "->", "::"}))
    return kNoToken;
  TokenIndex end = at + 1;
  for (;;) {
    const TokenIndex arguments = tokens.is(end, "<") ? skipTemplateArguments(tokens, end) : kNoToken;
    const bool goesOn =
        tokens.isAny(end, {"::", ".", "->", "(", "["}) ||
        (tokens.isIdentifier(end) && (end == at + 1 || tokens.isAny(end - 1, {"::", ".", "->"})));
    if (!goesOn && (arguments == kNoToken || tokens.is(end - 1, ")"))) break;
    end = goesOn ? tokens.skip(end) : arguments;
  }
  return tokens.is(end - 1, ")") && tokens.isIdentifier(tokens[end - 1].partner - 1) ? end : kNoToken;
}

bool couldStartStatement(const Tokens &tokens, TokenIndex at) {
  switch (tokens.kind(at - 1)) {
  case TokenKind::Semicolon:
  case TokenKind::LBrace:
  case TokenKind::RBrace:
  case TokenKind::Directive: return true;
  case TokenKind::RParen:
    return tokens.isAny(tokens[at - 1].partner - 1, {"if", "while", "for", "constexpr"});
  case TokenKind::Colon: return tokens.is(at - 2, "default") || tokens.is(at - 3, "case");
  default: return tokens.isAny(at - 1, {"else", "do"});
  }
}

} // namespace ecc::syntax

#include "lex/spaced_operators.h"

namespace ecc {
namespace {

/// Whether the `>` at `at` could close template arguments, as in `Flag<int> = 1`.
bool mayCloseTemplate(const Tokens &tokens, TokenIndex at) {
  constexpr TokenIndex kLookBack = 32;
  for (TokenIndex back = 1; back <= kLookBack && back < at; ++back) {
    if (tokens.is(at - back, "<")) return true;
    const TokenKind kind = tokens.kind(at - back);
    if (kind != TokenKind::Identifier && kind != TokenKind::Number &&
        !tokens.isAny(at - back, {",", "::", "*", ">"}))
      return false;
  }
  return false;
}

/// Whether the operators at `at` and `at + 1` can only be one operator with a space in it.
bool isSplitOperator(const Tokens &tokens, TokenIndex at) {
  if (tokens.is(at - 1, "operator")) return false;
  if (tokens.is(at + 1, "=")) {
    // An unnamed pointer or reference parameter may have a default: `void F(char * = NULL)`.
    if (tokens.isAny(at, {"*", "&"})) {
      const bool startsListItem = tokens.isAny(at - 2, {"(", ",", "const"}) && tokens.isIdentifier(at - 1);
      return !startsListItem && !tokens.isAny(at - 1, {"const", "*"});
    }
    if (tokens.isAny(at, {">", ">>"})) return !mayCloseTemplate(tokens, at);
    return tokens.isAny(at, {"+", "-", "/", "%", "^", "|", "<", "<<", "=", "!"});
  }
  if (tokens.is(at, "-") && tokens.is(at + 1, ">")) return true;
  if (tokens.text(at) != tokens.text(at + 1)) return false;
  if (tokens.isAny(at, {"+", "-"})) return tokens.isAny(at + 2, {";", ")", "]", ","});
  // Two that close template arguments are never followed by a number or a member.
  if (tokens.is(at, ">"))
    return tokens.kind(at + 2) == TokenKind::Number || tokens.isAny(at + 3, {".", "->"});
  return tokens.isAny(at, {"|", "<"});
}

/// Whether classic joins a pair that is C++ as it stands.
bool classicJoins(const Tokens &tokens, TokenIndex at) {
  return tokens.isAny(at, {"+", "-", "&"}) && tokens.text(at + 1).starts_with(tokens.text(at));
}

} // namespace

void checkSpacedOperators(Tokens &tokens, bool warnWhereClassicDiffers, Diagnostics &diagnostics) {
  for (TokenIndex at = 0; at + 1 < tokens.size(); ++at) {
    const Token &left = tokens[at];
    const Token &right = tokens[at + 1];
    if (left.kind != TokenKind::Operator || right.kind != TokenKind::Operator || left.end() == right.offset)
      continue;
    const TokenRange both{at, at + 2};
    const std::string joined = std::string(tokens.text(at)).append(tokens.text(at + 1));
    if (isSplitOperator(tokens, at)) {
      diagnostics.report(Diag::SpacedOperator, tokens.span(both), "'{}' is not C++; write '{}'",
                         tokens.spelling(both), joined);
      tokens.repair(left.offset, right.end(), joined + tokens.repairedText(left.end(), right.offset));
    } else if (warnWhereClassicDiffers && classicJoins(tokens, at)) {
      diagnostics.report(Diag::ClassicMiscompile, tokens.span(both),
                         "the classic compiler reads '{}' as '{}'; ecc keeps what is written",
                         tokens.spelling(both), joined);
    }
  }
}

} // namespace ecc

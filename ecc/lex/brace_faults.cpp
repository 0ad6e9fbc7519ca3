#include "lex/brace_faults.h"

#include "lex/brackets.h"

namespace ecc {
namespace {

std::size_t indentOfLine(const Tokens &tokens, TokenIndex at) {
  return tokens.file().lineText(tokens.line(at)).find_first_not_of(" \t");
}

/// That of the line where its statement starts, since a condition or parameters may take several.
std::size_t indentOfOpener(const Tokens &tokens, TokenIndex brace) {
  const bool followsParentheses = tokens.kind(brace - 1) == TokenKind::RParen && !tokens[brace].startsLine;
  return indentOfLine(tokens, followsParentheses ? tokens[brace - 1].partner : brace);
}

/// The first token that passes the test outside the paired brackets of the range, or the range's end.
template <class Test> TokenIndex findOutsideGroups(const Tokens &tokens, TokenRange range, const Test &test) {
  TokenIndex at = range.begin;
  while (at < range.end && !test(at)) at = tokens[at].partner == kNoToken ? at + 1 : tokens.skip(at);
  return std::min(at, range.end);
}

bool startsTopLevelItem(const Tokens &tokens, TokenIndex at) {
  return tokens.kind(at) == TokenKind::CppBlock || startsDeclaration(tokens, at);
}

/// Labels and preprocessor lines are often indented less than the code around them.
bool showsDepth(const Tokens &tokens, TokenIndex at) {
  const bool isLabel =
      tokens.is(at, "case") || (tokens.kind(at + 1) == TokenKind::Colon && !startsSection(tokens, at));
  return tokens[at].startsLine && tokens.kind(at) != TokenKind::Directive &&
         tokens.kind(at) != TokenKind::LBrace && !isLabel;
}

} // namespace

MissingBrace findMissingBrace(const Tokens &tokens, std::span<const TokenIndex> open, TokenIndex end) {
  if (const TokenIndex outermost = open.front(); tokens.kind(outermost) == TokenKind::LBrace) {
    const TokenRange inside{outermost + 1, open.size() > 1 ? open[1] : end};
    const std::size_t indent = indentOfOpener(tokens, outermost);
    const TokenIndex next = findOutsideGroups(tokens, inside, [&](TokenIndex at) {
      return tokens[at].startsLine && startsTopLevelItem(tokens, at) && indentOfLine(tokens, at) <= indent;
    });
    if (next < inside.end) return {outermost, next};
  }

  TokenRange inside{open.back() + 1, end};
  std::size_t indent = indentOfOpener(tokens, open.back());
  const auto tookOuterCloser = [&](TokenIndex at) {
    if (tokens.kind(at) != TokenKind::LBrace || !tokens[tokens[at].partner].startsLine) return false;
    const std::size_t closerIndent = indentOfLine(tokens, tokens[at].partner);
    return closerIndent <= indent && closerIndent < indentOfOpener(tokens, at);
  };
  for (TokenIndex inner = 0; (inner = findOutsideGroups(tokens, inside, tookOuterCloser)) < inside.end;) {
    inside = tokens.group(inner).inside();
    indent = indentOfOpener(tokens, inner);
  }
  const TokenIndex opener = inside.begin - 1;
  // The settings and headings of a class are not indented.
  if (opener == open.front()) return {opener, end};
  return {opener, findOutsideGroups(tokens, inside, [&](TokenIndex at) {
            return showsDepth(tokens, at) && indentOfLine(tokens, at) <= indent;
          })};
}

TokenIndex findSurplusBrace(const Tokens &tokens, TokenIndex unpaired) {
  const auto tookInnerCloser = [&](TokenIndex at) {
    if (tokens.kind(at) != TokenKind::LBrace) return false;
    const TokenIndex closer = tokens[at].partner;
    const TokenIndex next = tokens.kind(closer + 1) == TokenKind::Semicolon ? closer + 2 : closer + 1;
    return tokens.line(closer) != tokens.line(at) && !startsTopLevelItem(tokens, next) &&
           indentOfLine(tokens, closer) > indentOfOpener(tokens, at);
  };
  TokenRange inside{0, unpaired};
  for (TokenIndex inner = 0; (inner = findOutsideGroups(tokens, inside, tookInnerCloser)) < inside.end;)
    inside = tokens.group(inner).inside();
  return inside.end;
}

} // namespace ecc

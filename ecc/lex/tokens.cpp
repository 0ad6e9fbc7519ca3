#include "lex/tokens.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

std::string_view kindName(TokenKind kind) {
  switch (kind) {
  case TokenKind::Identifier: return "identifier";
  case TokenKind::Number: return "number";
  case TokenKind::String: return "string";
  case TokenKind::Character: return "character";
  case TokenKind::Directive: return "directive";
  case TokenKind::CppBlock: return "c++";
  default: return "punctuation";
  }
}

} // namespace

TokenIndex Tokens::find(TokenRange range, TokenKind wanted) const {
  TokenIndex at = range.begin;
  while (at < range.end && kind(at) != wanted) at = skip(at);
  return std::min(at, range.end);
}

DirectiveKind Tokens::directiveKind(TokenIndex index) const {
  if (kind(index) != TokenKind::Directive) return DirectiveKind::Other;
  const llvm::StringRef word =
      llvm::StringRef(text(index)).drop_front().ltrim(" \t").take_while(llvm::isAlpha);
  if (word == "if" || word == "ifdef" || word == "ifndef") return DirectiveKind::If;
  if (word == "else" || word.take_front(4) == "elif") return DirectiveKind::Else;
  return word == "endif" ? DirectiveKind::Endif : DirectiveKind::Other;
}

Span Tokens::span(TokenRange range) const {
  const std::uint32_t begin = (*this)[range.begin].offset;
  return {file_, begin, range.empty() ? begin : (*this)[range.end - 1].end()};
}

std::span<const Comment> Tokens::commentsBefore(TokenIndex index) const {
  const auto firstFrom = [&](std::uint32_t offset) {
    return std::ranges::lower_bound(comments_, offset, {}, &Comment::offset);
  };
  return {index == 0 ? comments_.begin() : firstFrom((*this)[index - 1].end()),
          index >= size() ? comments_.end() : firstFrom(tokens_[index].offset)};
}

void Tokens::insertMissingBrace(TokenIndex before) {
  tokens_.insert(tokens_.begin() + before, {.offset = tokens_[before - 1].end(), .kind = TokenKind::RBrace});
}

std::string Tokens::text(TokenRange range) const {
  const Span bytes = span(range);
  return repairedText(bytes.begin, bytes.end);
}

std::string Tokens::repairedText(std::uint32_t begin, std::uint32_t end) const {
  std::string result;
  forEachPiece(begin, end, [&](std::string_view piece, std::uint32_t, bool) { result += piece; });
  return result;
}

std::string Tokens::qualifiedName(TokenIndex last) const {
  std::string name(text(last));
  for (; is(last - 1, "::"); last -= 2) {
    const bool hasScope =
        isIdentifier(last - 2) && !isAny(last - 2, {"const", "public", "traits", "requires"});
    name.insert(0, std::string(hasScope ? text(last - 2) : "") + "::");
    if (!hasScope) break;
  }
  return name;
}

std::string Tokens::spelling(TokenRange range) const {
  std::string result;
  for (TokenIndex at = range.begin; at < range.end; ++at) {
    if (const auto repair = opensAttribute(at) ? repairs_.find((*this)[at].offset) : repairs_.end();
        repair != repairs_.end() && repair->second.first == (*this)[skip(at) - 1].end()) {
      at = skip(at) - 1;
      continue;
    }
    if (!result.empty() && (*this)[at].offset != (*this)[at - 1].end()) result += ' ';
    result += text(at);
  }
  return result;
}

std::string dump(const Tokens &tokens) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens[at].isMissing()) continue;
    const Position position = tokens.file().position(tokens[at].offset);
    out << fmt::format("{}:{} {} ", position.line, position.column, kindName(tokens.kind(at)));
    for (const char c : tokens.text(at)) out << (c == '\n' ? llvm::StringRef("\\n") : llvm::StringRef(&c, 1));
    out << '\n';
  }
  return out.str();
}

} // namespace ecc

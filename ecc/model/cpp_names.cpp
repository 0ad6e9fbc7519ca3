#include "model/cpp_names.h"

#include "lex/scanner.h"
#include "syntax/cpp_declaration.h"

namespace ecc {
namespace {

bool followsTypeName(const Tokens &tokens, TokenIndex at) {
  return tokens.isIdentifier(at - 1) && !syntax::isExpressionKeyword(tokens.text(at - 1));
}

void readDirective(const SourceFile &file, const Token &directive, CppNames &names) {
  const Tokens words = scanCpp(file, directive.offset + 1, directive.end());
  if (words.is(0, "include") && words.kind(1) == TokenKind::String && words[1].length >= 2)
    names.quotedIncludes.push_back(words.text(1).substr(1, words[1].length - 2));
  if (!words.is(0, "define") || !words.isIdentifier(1)) return;

  std::unordered_set<std::string_view> own;
  TokenIndex body = 2;
  if (words.kind(2) == TokenKind::LParen && words[2].offset == words[1].end())
    while (body < words.size() && words.kind(body - 1) != TokenKind::RParen) own.insert(words.text(body++));
  names.declared.insert(words.text(1));
  std::vector<std::string_view> &free = names.macros[words.text(1)];
  for (TokenIndex at = body; at < words.size(); ++at) {
    if (!words.isIdentifier(at) || words.isAny(at - 1, {".", "->", "::", "#"})) continue;
    const bool declares = at > body && followsTypeName(words, at);
    if (own.insert(words.text(at)).second && !declares) free.push_back(words.text(at));
  }
}

void readBlock(const SourceFile &file, const Token &block, CppNames &names) {
  const Tokens code = scanCpp(file, block.offset + 2, block.end() - 2);
  int depth = 0;
  for (TokenIndex at = 0; at < code.size(); ++at) {
    const TokenKind kind = code.kind(at);
    if (kind == TokenKind::Directive) readDirective(file, code[at], names);
    if (kind == TokenKind::LBrace || kind == TokenKind::LParen) ++depth;
    if (kind == TokenKind::RBrace || kind == TokenKind::RParen) --depth;
    if (kind != TokenKind::Identifier || depth > 0) continue;
    if (const auto alias = syntax::plainAliasAt(code, at)) {
      const auto earlier = names.aliases.find(alias->type);
      names.aliases.emplace(alias->name, earlier == names.aliases.end() ? alias->type : earlier->second);
    }
    if (code.is(at - 1, "enum") || (code.is(at - 2, "enum") && code.isAny(at - 1, {"class", "struct"})))
      names.enums.insert(code.text(at));
    if ((followsTypeName(code, at) || code.isAny(at - 1, {"*", "&", ">", ","})) &&
        code.isAny(at + 1, {"(", "=", ";", "[", "{", ",", ":"}))
      names.declared.insert(code.text(at));
  }
}

} // namespace

CppNames::CppNames(const Tokens &tokens) {
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens.kind(at) == TokenKind::Directive) readDirective(tokens.file(), tokens[at], *this);
    if (tokens.kind(at) == TokenKind::CppBlock) readBlock(tokens.file(), tokens[at], *this);
  }
}

} // namespace ecc

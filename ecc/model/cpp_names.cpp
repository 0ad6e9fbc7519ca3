#include "model/cpp_names.h"

#include "lex/scanner.h"
#include "model/type_table.h"
#include "syntax/cpp_declaration.h"

#include <algorithm>

namespace ecc {
namespace {

bool followsTypeName(const Tokens &tokens, TokenIndex at) {
  return tokens.isIdentifier(at - 1) && !syntax::isExpressionKeyword(tokens.text(at - 1));
}

bool touches(const Tokens &tokens, TokenIndex at) { return tokens[at].end() == tokens[at + 1].offset; }

Macro readMacro(const Tokens &words) {
  Macro macro;
  TokenIndex at = 2;
  macro.takesArguments = words.kind(at) == TokenKind::LParen && touches(words, 1);
  if (macro.takesArguments) {
    for (++at; at < words.size() && words.kind(at) != TokenKind::RParen; ++at) {
      macro.isVariadic = words.is(at, "...");
      if (words.isIdentifier(at)) macro.parameters.push_back(words.text(at));
      if (macro.isVariadic && !words.isIdentifier(at - 1)) macro.parameters.emplace_back("__VA_ARGS__");
    }
    ++at;
  }
  for (; at < words.size(); ++at) {
    const bool pastes = words.is(at, "#") && words.is(at + 1, "#") && touches(words, at);
    macro.body.push_back(pastes ? "##" : words.text(at));
    if (pastes) ++at;
  }
  return macro;
}

void readDirective(const Tokens &words, CppNames &names) {
  if (const std::optional<Include> include = includeOf(words)) {
    names.includes.push_back(*include);
    if (include->isQuoted) names.quotedIncludes.push_back(include->path);
  }
  if (!words.is(0, "define") || !words.isIdentifier(1)) return;
  names.declared.insert(words.text(1));
  std::vector<Macro> &definitions = names.macros[words.text(1)];
  constexpr std::size_t kMostDefinitions = 8;
  if (Macro macro = readMacro(words);
      definitions.size() < kMostDefinitions && std::ranges::find(definitions, macro) == definitions.end())
    definitions.push_back(std::move(macro));
}

/// Whether the name at `at` is declared as `constexpr T name = ...` or `const T name = 2 * kOther`.
bool declaresConstant(const Tokens &code, TokenIndex at, const CppNames &names) {
  if (!code.is(at + 1, "=") || !isArithmeticType(code.text(at - 1))) return false;
  TokenIndex qualifier = at - 2;
  while (syntax::isFundamentalTypeWord(code.text(qualifier))) --qualifier;
  if (!code.is(qualifier, "const")) return code.is(qualifier, "constexpr");
  for (at += 2; at < code.size() && !code.isAny(at, {";", "="}); ++at)
    if (code.isIdentifier(at) && !names.constants.contains(code.text(at))) return false;
  return true;
}

} // namespace

std::optional<Include> includeOf(const Tokens &words) {
  if (!words.is(0, "include")) return std::nullopt;
  if (words.kind(1) == TokenKind::String && words[1].length >= 2)
    return Include{words.text(1).substr(1, words[1].length - 2), true};
  const TokenIndex last = words.size() - 1;
  if (!words.is(1, "<") || !words.is(last, ">")) return std::nullopt;
  return Include{words.file().text().substr(words[1].end(), words[last].offset - words[1].end())};
}

Tokens wordsOfDirective(const Tokens &tokens, TokenIndex directive) {
  return scanCpp(tokens.file(), tokens[directive].offset + 1, tokens[directive].end());
}

CppNames::CppNames(const Tokens &tokens) {
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (tokens.kind(at) == TokenKind::Directive) readDirective(wordsOfDirective(tokens, at), *this);
    if (tokens.kind(at) == TokenKind::CppBlock)
      read(scanCpp(tokens.file(), tokens[at].offset + 2, tokens[at].end() - 2));
  }
}

void CppNames::read(const Tokens &code) {
  int depth = 0;
  for (TokenIndex at = 0; at < code.size(); ++at) {
    const TokenKind kind = code.kind(at);
    if (kind == TokenKind::Directive) readDirective(wordsOfDirective(code, at), *this);
    if (kind == TokenKind::LBrace || kind == TokenKind::LParen) ++depth;
    if (kind == TokenKind::RBrace || kind == TokenKind::RParen) --depth;
    if (kind != TokenKind::Identifier) continue;
    const std::string_view name = code.text(at);
    if (code.isAny(at - 1, {"struct", "class", "union", "enum"}) && code.isAny(at + 1, {"{", ":", "final"}))
      types.insert(name);
    if (code.is(at - 1, "~") && code.is(at + 1, "(") && types.contains(name))
      typesWithDestructors.insert(name);
    if (depth > 0) continue;
    if (const auto alias = syntax::plainAliasAt(code, at)) {
      const auto earlier = aliases.find(alias->type);
      aliases.emplace(alias->name, earlier == aliases.end() ? alias->type : earlier->second);
      types.insert(alias->name);
    }
    if (code.is(at - 1, "enum") || (code.is(at - 2, "enum") && code.isAny(at - 1, {"class", "struct"})))
      enums.insert(name);
    if ((followsTypeName(code, at) || code.isAny(at - 1, {"*", "&", ">", ","})) &&
        code.isAny(at + 1, {"(", "=", ";", "[", "{", ",", ":"})) {
      declared.insert(name);
      if (code.is(at - 1, "*") && !code.is(at + 1, "(")) pointers.insert(name);
      if (declaresConstant(code, at, *this)) constants.insert(name);
    }
  }
}

} // namespace ecc

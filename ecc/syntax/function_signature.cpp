#include "syntax/function_signature.h"

#include "syntax/cpp_declaration.h"

namespace ecc::syntax {
namespace {

/// Whether the parentheses at `at` belong to the word before them rather than to the function.
bool isSpecifierArgument(const Tokens &tokens, TokenIndex at) {
  return tokens.isAny(at - 1, {"decltype", "alignas", "explicit", "requires", "__attribute__", "__declspec"});
}

void findDefaultArguments(const Tokens &tokens, TokenRange list, FunctionSignature &signature) {
  for (TokenIndex at = list.begin; at < list.end; at = tokens.skip(at)) {
    if (tokens.is(at, "auto")) signature.needsVisibleBody = true;
    if (!tokens.is(at, "=")) continue;
    const TokenIndex end = findListComma(tokens, {at, list.end});
    signature.declarationOnly.push_back({at, end});
    at = end;
  }
}

/// Reads up to the parameter list and returns where that starts.
TokenIndex parseLeadingPart(const Tokens &tokens, TokenRange head, FunctionSignature &signature) {
  TokenIndex at = head.begin;
  while (at < head.end && !tokens.is(at, "=")) {
    TokenIndex next = tokens.skip(at);
    if (tokens.is(at, "operator")) {
      signature.name = at;
      return tokens.find({tokens.skip(next), head.end}, TokenKind::LParen);
    }
    if (tokens.kind(at) == TokenKind::LParen && !isSpecifierArgument(tokens, at)) {
      if (at == head.begin || !tokens.isIdentifier(at - 1)) break;
      signature.name = tokens.is(at - 2, "~") ? at - 2 : at - 1;
      return at;
    }
    if (tokens.is(at, "template")) {
      signature.needsVisibleBody = true;
      next = skipTemplateParameters(tokens, {next, head.end});
    } else if (tokens.is(at, "<")) {
      next = std::min(skipTemplateArguments(tokens, at), head.end);
    } else if (tokens.isAny(at, {"virtual", "static", "explicit"})) {
      signature.declarationOnly.push_back({at, next});
    }
    if (tokens.is(at, "export")) signature.exportKeyword = at;
    if (tokens.is(at, "inline")) signature.inlineKeyword = at;
    if (tokens.is(at, "friend")) signature.isFriend = true;
    if (tokens.isAny(at, {"constexpr", "consteval", "auto"})) signature.needsVisibleBody = true;
    at = next;
  }
  return head.end;
}

} // namespace

std::optional<FunctionSignature> parseFunctionSignature(const Tokens &tokens, TokenRange head,
                                                        std::string_view className) {
  FunctionSignature signature;
  const TokenIndex parameters = parseLeadingPart(tokens, head, signature);
  if (parameters >= head.end) return std::nullopt;
  signature.parameters = tokens.group(parameters);
  findDefaultArguments(tokens, signature.parameters.inside(), signature);

  signature.returnsVoid = signature.name > head.begin && tokens.is(signature.name - 1, "void");
  if (signature.returnsVoid && tokens.isAny(signature.name, {"~", className}))
    signature.placeholderResult = signature.name - 1;

  TokenIndex at = signature.parameters.end;
  for (; at < head.end && !tokens.isAny(at, {":", "try"}); at = tokens.skip(at))
    if (tokens.isAny(at, {"override", "final"})) signature.declarationOnly.push_back({at, at + 1});
  signature.initializers = {std::min(at, head.end), head.end};
  return signature;
}

} // namespace ecc::syntax

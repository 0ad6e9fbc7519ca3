#include "syntax/declaration_bounds.h"

#include "syntax/cpp_declaration.h"

namespace ecc::syntax {

TokenIndex findParameters(const Tokens &code, TokenRange range) {
  for (TokenIndex at = range.begin; at < range.end; at = code.skip(at)) {
    if (code.is(at, "operator")) return code.find({at + 2, range.end}, TokenKind::LParen);
    if (code.isAny(at, {"=", ";", "{", ":"})) break;
    if (code.is(at, "<") && skipTemplateArguments(code, at) != kNoToken)
      at = skipTemplateArguments(code, at) - 1;
    else if (code.is(at, "(") && !code.isAny(at - 1, {"alignas", "decltype", "__attribute__", "__declspec"}))
      return at;
  }
  return kNoToken;
}

TokenIndex afterTemplateHeads(const Tokens &code, TokenRange range) {
  while (!range.empty() && code.is(range.begin, "template") && code.is(range.begin + 1, "<"))
    range.begin = skipTemplateParameters(code, {range.begin + 1, range.end});
  return std::min(range.begin, range.end);
}

bool opensScope(const Tokens &code, TokenIndex at) {
  return code.is(at, "namespace") || (code.is(at, "inline") && code.is(at + 1, "namespace")) ||
         (code.is(at, "extern") && code.is(at + 2, "{"));
}

TokenIndex endOfDeclaration(const Tokens &code, TokenRange range) {
  if (code.kind(range.begin) == TokenKind::Directive) return range.begin + 1;
  const TokenIndex parameters = findParameters(code, {afterTemplateHeads(code, range), range.end});
  bool initialisesMembers = false;
  for (TokenIndex at = range.begin; at < range.end; at = code.skip(at)) {
    initialisesMembers = initialisesMembers || code.is(at, ":");
    const bool isBody =
        code.is(at, "{") && (opensScope(code, range.begin) ||
                             (at > parameters && !(initialisesMembers && code.isIdentifier(at - 1))));
    if (isBody || code.is(at, ";")) return code.skip(at);
  }
  return range.end;
}

} // namespace ecc::syntax

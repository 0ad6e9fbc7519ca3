#include "syntax/name_uses.h"

namespace ecc::syntax {
namespace {

bool endsOperand(const Tokens &tokens, TokenIndex at) {
  if (tokens.kind(at) == TokenKind::RParen)
    return !tokens.isAny(tokens[at].partner - 1, {"if", "while", "for"});
  return tokens.kind(at) == TokenKind::RBracket || tokens.kind(at) == TokenKind::String ||
         (tokens.isIdentifier(at) && !isExpressionKeyword(tokens.text(at)));
}

bool isLabel(const Tokens &tokens, TokenIndex at) {
  return tokens.isIdentifier(at) && tokens.kind(at + 1) == TokenKind::Colon;
}

} // namespace

void NameUseFinder::declare(TokenIndex name, TokenIndex scopeEnd) {
  TokenIndex &until = ownUntil_[tokens_.text(name)];
  until = std::max(until, scopeEnd);
}

void NameUseFinder::name(TokenIndex at, NameUse place) {
  if (tokens_.isAny(at - 1, {".", "->", "::", "goto"})) return;
  if (!ownUntil_.empty())
    if (const auto own = ownUntil_.find(tokens_.text(at)); own != ownUntil_.end() && at < own->second) return;
  place.at = at;
  place.needsType = tokens_.is(at + 1, "::") || tokens_.isAny(at - 1, {"struct", "class", "union", "enum"});
  onUse_(place);
}

void NameUseFinder::expression(TokenRange code, NameUse place) {
  TokenIndex classKey = kNoToken;
  for (TokenIndex at = code.begin; at < code.end;) {
    if (const TokenIndex after = lambda(at, code, place); after != at) {
      at = after;
      continue;
    }
    if (tokens_.isIdentifier(at)) name(at, place);
    if (tokens_.isAny(at, {"struct", "class", "union"}) && !tokens_.is(at - 1, "enum")) classKey = at;
    if (tokens_.opensGroup(at) && !tokens_.opensAttribute(at)) {
      TokenRange inside = tokens_.group(at).inside();
      NameUse inner = place;
      inner.bracket = at;
      const bool isBraces = tokens_.kind(at) == TokenKind::LBrace;
      // The second argument names a member.
      if (tokens_.isAny(at - 1, {"offsetof", "_offsetof", "__builtin_offsetof"}))
        inside.end = findListComma(tokens_, inside);
      if (isBraces && classKey != kNoToken) declareMembers(inside);
      if (isBraces && (classKey != kNoToken || tokens_.find(inside, TokenKind::Semicolon) < inside.end))
        statements(inside, inner);
      else
        expression(inside, inner);
      classKey = kNoToken;
    }
    at = tokens_.skip(at);
  }
}

TokenIndex NameUseFinder::lambda(TokenIndex at, TokenRange code, NameUse place) {
  if (tokens_.kind(at) != TokenKind::LBracket || tokens_.opensAttribute(at)) return at;
  // After a cast, what is in the brackets tells a lambda from an index.
  const bool isSurely =
      tokens_.isAny(at + 1, {"]", "=", "this"}) || (tokens_.is(at + 1, "&") && !tokens_.is(at - 1, "]"));
  if (at > code.begin && endsOperand(tokens_, at - 1) && !(isSurely && tokens_.is(at - 1, ")"))) return at;
  TokenIndex list = tokens_.skip(at);
  if (tokens_.is(list, "<")) list = skipTemplateParameters(tokens_, {list, code.end});
  if (!tokens_.isAny(list, {"(", "{", "mutable", "->"})) return at;
  TokenIndex body = list;
  while (body < code.end && !tokens_.isAny(body, {"{", ";", "=", "?"})) body = tokens_.skip(body);
  if (body >= code.end || tokens_.kind(body) != TokenKind::LBrace) return at;

  const TokenIndex end = tokens_.skip(body);
  place.inLambda = true;
  place.bracket = at;
  std::vector<TokenIndex> captured;
  for (TokenRange rest = tokens_.group(at).inside(); !rest.empty();) {
    TokenRange capture{rest.begin, findListComma(tokens_, rest)};
    rest.begin = capture.end + 1;
    if (tokens_.is(capture.begin, "&")) ++capture.begin;
    if (capture.size() > 1 && tokens_.isIdentifier(capture.begin)) captured.push_back(capture.begin++);
    expression(capture, place);
  }
  for (const TokenIndex capture : captured) declare(capture, end);
  const bool hasList = tokens_.kind(list) == TokenKind::LParen;
  if (hasList) parameters(tokens_.group(list).inside(), end, place);
  expression({hasList ? tokens_.skip(list) : list, body}, place);
  place.bracket = body;
  statements(tokens_.group(body).inside(), place);
  return end;
}

void NameUseFinder::parameters(TokenRange list, TokenIndex scopeEnd, NameUse place) {
  while (!list.empty()) {
    const TokenRange parameter{list.begin, findListComma(tokens_, list)};
    list.begin = parameter.end + 1;
    const auto declaration = parseDeclaration(tokens_, parameter, isType_, DeclarationPlace::Parameter);
    if (declaration && !declaration->declarators.empty()) {
      expression(declaration->specifiers, place);
      for (const Declarator &declarator : declaration->declarators) {
        expression({declarator.bounds.begin, declarator.initializer.end}, place);
        declare(declarator.name, scopeEnd);
      }
    } else {
      expression(parameter, place);
    }
  }
}

void NameUseFinder::declarationOrExpression(TokenRange code, TokenIndex scopeEnd, NameUse place) {
  const bool isStatement = tokens_.kind(code.end - 1) == TokenKind::Semicolon;
  const auto declaration = parseDeclaration(
      tokens_, code, isType_, isStatement ? DeclarationPlace::Statement : DeclarationPlace::Condition);
  if (!declaration) return expression(code, place);
  for (const TokenIndex other : declaration->otherNames) declare(other, scopeEnd);
  expression(declaration->specifiers, place);
  for (const Declarator &declarator : declaration->declarators) {
    expression(declarator.bounds, place);
    declare(declarator.name, scopeEnd);
    expression(declarator.initializer, place);
  }
}

void NameUseFinder::declareMembers(TokenRange body) {
  for (TokenIndex at = body.begin; at < body.end;) {
    const TokenRange member{at, isLabel(tokens_, at) ? at + 2 : endOfStatement({at, body.end})};
    at = member.end;
    if (const auto declaration = parseDeclaration(tokens_, member, isType_))
      for (const Declarator &declarator : declaration->declarators) declare(declarator.name, body.end);
    else if (tokens_.kind(member.end - 1) == TokenKind::RBrace)
      declare(tokens_.find(member, TokenKind::LParen) - 1, body.end);
  }
}

/// A statement ends at its semicolon, and the definition of a function with its body.
TokenIndex NameUseFinder::endOfStatement(TokenRange code) const {
  bool hasParameters = false;
  bool hasValue = tokens_.kind(code.begin) != TokenKind::Identifier && !tokens_.is(code.begin, "~");
  for (TokenIndex at = code.begin; at < code.end; at = tokens_.skip(at)) {
    const TokenKind kind = tokens_.kind(at);
    if (kind == TokenKind::Semicolon) return at + 1;
    if (kind == TokenKind::LBrace && hasParameters && !hasValue &&
        !tokens_.isAny(tokens_.skip(at), {",", "{", ";"}))
      return tokens_.skip(at);
    hasParameters = hasParameters || kind == TokenKind::LParen;
    hasValue = hasValue || (tokens_.isAny(at, {"=", "return", "["}) && !tokens_.is(at - 1, "operator"));
  }
  return code.end;
}

TokenIndex NameUseFinder::function(TokenRange statement, NameUse place) {
  const TokenIndex list = tokens_.find(statement, TokenKind::LParen);
  if (tokens_.kind(statement.end - 1) != TokenKind::RBrace || list == statement.end) return statement.begin;
  const TokenIndex body = tokens_[statement.end - 1].partner;
  if (body < list) return statement.begin;
  expression({statement.begin, list}, place);
  parameters(tokens_.group(list).inside(), statement.end, place);
  expression({tokens_.skip(list), body}, place);
  statements(tokens_.group(body).inside(), place);
  return statement.end;
}

TokenIndex NameUseFinder::header(TokenIndex at, TokenRange code, NameUse place) {
  const TokenIndex open = at + (tokens_.is(at + 1, "constexpr") ? 2 : 1);
  if (!tokens_.isAny(at, {"if", "while", "for", "switch", "catch"}) ||
      tokens_.kind(open) != TokenKind::LParen)
    return at;
  TokenIndex last = tokens_.skip(open);
  while (last < code.end && !tokens_.isAny(last, {"{", ";"})) last = tokens_.skip(last);
  const TokenIndex scopeEnd = tokens_.skip(last);

  for (TokenRange rest = tokens_.group(open).inside(); !rest.empty();) {
    const TokenIndex end = std::min(tokens_.find(rest, TokenKind::Semicolon) + 1, rest.end);
    const TokenIndex colon = tokens_.find({rest.begin, end}, TokenKind::Colon);
    const bool isRange = tokens_.is(at, "for") && end == rest.end && colon < end;
    if (isRange) expression({colon + 1, end}, place);
    if (isRange || tokens_.is(at, "catch"))
      parameters({rest.begin, colon}, scopeEnd, place);
    else
      declarationOrExpression({rest.begin, end}, scopeEnd, place);
    rest.begin = end;
  }
  return tokens_.skip(open);
}

void NameUseFinder::statements(TokenRange code, NameUse place,
                               const std::function<void(TokenRange)> &onOutermost) {
  bool isGoverned = false;
  for (TokenIndex at = code.begin; at < code.end;) {
    if (const TokenIndex after = header(at, code, place); after != at) {
      isGoverned = true;
      at = after;
    } else if (tokens_.isAny(at, {"else", "do", "try"})) {
      isGoverned = true;
      ++at;
    } else if (tokens_.is(at, "case")) {
      const TokenIndex colon = tokens_.find({at, code.end}, TokenKind::Colon);
      expression({at, colon}, place);
      at = colon + 1;
    } else if (isLabel(tokens_, at)) {
      at += 2;
    } else if (tokens_.kind(at) == TokenKind::LBrace) {
      statements(tokens_.group(at).inside(), place);
      isGoverned = false;
      at = tokens_.skip(at);
    } else {
      const TokenRange statement{at, endOfStatement({at, code.end})};
      if (onOutermost && !isGoverned)
        onOutermost(statement);
      else if (function(statement, place) == at)
        declarationOrExpression(statement, isGoverned ? statement.end : code.end, place);
      isGoverned = false;
      at = statement.end;
    }
  }
}

void NameUseFinder::inStatements(TokenRange code, const std::function<void(TokenRange)> &onOutermost) {
  statements(code, {}, onOutermost);
}

} // namespace ecc::syntax

#include "lsp/locals.h"

#include "syntax/cpp_declaration.h"
#include "syntax/statement_keywords.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace ecc::lsp {
namespace {

using syntax::StatementKind;

constexpr int kDeepestBrackets = 300;

bool startsHead(const Tokens &tokens, TokenIndex at) {
  return tokens.kind(at + 1) == TokenKind::LParen &&
         tokens.isAny(at, {"if", "for", "while", "switch", "catch", "constexpr"});
}

} // namespace

Locals::Locals(const Tokens &tokens) : tokens_(tokens) {
  readCode({0, tokens.size()}, 0);
  for (auto &[name, locals] : byName_) std::ranges::sort(locals, {}, &Local::name);
}

const Locals::Local *Locals::find(std::string_view name, TokenIndex at) const {
  const auto locals = byName_.find(name);
  if (locals == byName_.end()) return nullptr;
  const Local *found = nullptr;
  for (const Local &local : llvm::reverse(locals->second)) {
    if (local.name > at || at >= local.scopeEnd) continue;
    // What the branches of an `#if` each declare is one local.
    if (found != nullptr && (local.scopeEnd != found->scopeEnd || tokens_[local.name].conditionalDepth == 0))
      break;
    found = &local;
    if (tokens_[local.name].conditionalDepth == 0) break;
  }
  return found;
}

void Locals::declare(TokenRange text, TokenIndex scopeEnd, bool isParameter) {
  while (!text.empty() && tokens_.opensAttribute(text.begin)) text.begin = tokens_.skip(text.begin);
  if (text.empty()) return;
  const auto declaration = syntax::parseDeclaration(tokens_, text, {},
                                                    isParameter ? syntax::DeclarationPlace::Parameter
                                                                : syntax::DeclarationPlace::Statement);
  if (!declaration || declaration->isTypedef) return;
  for (const syntax::Declarator &declarator : declaration->declarators)
    if (tokens_.isIdentifier(declarator.name) && !declarator.isFunction)
      byName_[tokens_.text(declarator.name)].push_back({declarator.name,
                                                        scopeEnd,
                                                        declaration->specifiers,
                                                        {text.begin, declarator.range.end},
                                                        declaration->declarators.size() > 1,
                                                        declarator.isPart,
                                                        isInLocalClass_ && !isParameter});
}

/// The `{` of the function, the lambda, the procedure or the handler that has these parentheses, or
/// `kNoToken`.
TokenIndex Locals::bodyAfter(TokenIndex parameters) const {
  constexpr int kMostSteps = 200;
  TokenIndex at = tokens_.skip(parameters);
  bool takesCommas = false;
  for (int step = 0; step < kMostSteps && tokens_.kind(at) != TokenKind::LBrace;
       ++step, at = tokens_.skip(at)) {
    takesCommas |= tokens_.isAny(at, {":", "->"});
    const bool continuesHead =
        takesCommas ? !tokens_.isAny(at, {";", "}", ")", "]", "=", ""})
                    : tokens_.isAny(at, {"const", "mutable", "noexcept", "override", "final", "throw"}) ||
                          tokens_.isAny(at - 1, {"noexcept", "throw"});
    if (!continuesHead) return kNoToken;
  }
  return tokens_.kind(at) == TokenKind::LBrace ? at : kNoToken;
}

void Locals::readParameters(TokenIndex open, TokenIndex scopeEnd) {
  for (TokenRange rest = tokens_.group(open).inside(); !rest.empty();) {
    const TokenIndex comma = syntax::findListComma(tokens_, rest);
    declare({rest.begin, comma}, scopeEnd, /*isParameter=*/true);
    rest.begin = comma + 1;
  }
}

/// Looks for bodies in what is not a list of statements.
void Locals::readCode(TokenRange code, int depth) {
  bool isInConditional = false;
  for (TokenIndex at = code.begin; at < code.end && depth < kDeepestBrackets; at = tokens_.skip(at)) {
    isInConditional = tokens_.is(at, "?") || (isInConditional && !tokens_.isAny(at, {";", ","}));
    if (isInConditional && tokens_.opensGroup(at) && tokens_.is(tokens_.skip(at), ":")) {
      readCode(tokens_.group(at).inside(), depth + 1);
      continue;
    }
    if (!tokens_.opensGroup(at)) continue;
    const bool isCapture = tokens_.kind(at) == TokenKind::LBracket && !tokens_.isIdentifier(at - 1);
    const TokenIndex body = tokens_.kind(at) == TokenKind::LParen || isCapture ? bodyAfter(at) : kNoToken;
    if (body < code.end) {
      if (!isCapture) readParameters(at, tokens_.skip(body));
      for (TokenIndex name = tokens_.skip(at); name < body; name = tokens_.skip(name))
        if (tokens_.isAny(name - 1, {":", ","}) && tokens_.opensGroup(name + 1))
          initializedMembers_.insert(name);
      at = body;
    }
    const bool isClass = tokens_.kind(at) == TokenKind::LBrace && body >= code.end &&
                         tokens_.isAny(code.begin, {"struct", "class", "union"}) && isInBody_;
    const bool wasInClass = std::exchange(isInLocalClass_, isClass);
    if (body < code.end || isClass)
      readBlock(tokens_.group(at).inside(), depth + 1);
    else
      readCode(tokens_.group(at).inside(), depth + 1);
    isInLocalClass_ = wasInClass;
  }
}

void Locals::readBlock(TokenRange inside, int depth) {
  const bool wasInBody = std::exchange(isInBody_, true);
  while (!inside.empty() && depth < kDeepestBrackets) inside.begin = readStatement(inside, depth);
  isInBody_ = wasInBody;
}

TokenIndex Locals::endOfSubstatement(TokenIndex at, bool takesElse) const {
  while (true) {
    while (startsHead(tokens_, at) || (tokens_.is(at, "if") && startsHead(tokens_, at + 1))) {
      takesElse |= tokens_.is(at, "if");
      at = startsHead(tokens_, at) ? tokens_.skip(at + 1) : at + 1;
    }
    // A `{` after `=` or a name starts an initialiser, but `race {` and `wait() {` end their statements.
    const auto endsHere = [&](TokenIndex last, TokenIndex first) {
      return tokens_.isAny(last, {";", "}", ""}) ||
             (tokens_.is(last, "{") &&
              (last == first || !tokens_.isAny(tokens_.skip(last), {";", ",", ".", "("})));
    };
    const TokenIndex first = at;
    while (!endsHere(at, first)) at = tokens_.skip(at);
    if (!tokens_.is(at, "}")) at = tokens_.skip(at);
    if (!takesElse || !tokens_.is(at, "else")) return at;
    ++at;
  }
}

void Locals::readHead(TokenIndex open, bool isLoop) {
  const TokenRange head = tokens_.group(open).inside();
  const TokenIndex semicolon = tokens_.find(head, TokenKind::Semicolon);
  const TokenIndex colon = isLoop && semicolon == head.end ? tokens_.find(head, TokenKind::Colon) : head.end;
  const bool isVariable = colon < head.end || tokens_.is(open - 1, "catch");
  const TokenRange first{head.begin, std::min(semicolon, colon)};
  const auto place = isVariable             ? syntax::DeclarationPlace::Parameter
                     : semicolon < head.end ? syntax::DeclarationPlace::Statement
                                            : syntax::DeclarationPlace::Condition;
  if (first.empty() || !syntax::parseDeclaration(tokens_, first, {}, place)) return;
  declare(first, endOfSubstatement(tokens_.skip(open), tokens_.isAny(open - 1, {"if", "constexpr"})),
          isVariable);
}

/// Returns where the next statement, or the one inside this one, starts.
TokenIndex Locals::readStatement(TokenRange rest, int depth) {
  const TokenIndex at = rest.begin;
  const std::optional<StatementKind> kind = syntax::entityStatementAt(tokens_, at);
  if (tokens_.kind(at) == TokenKind::LBrace) readBlock(tokens_.group(at).inside(), depth + 1);
  if (tokens_.isAny(at, {"{", ";", ":", "else", "do", "try"}) || tokens_.kind(at) == TokenKind::Directive ||
      tokens_.opensAttribute(at) || (tokens_.isIdentifier(at) && tokens_.is(at + 1, ":")) ||
      (tokens_.is(at, "if") && tokens_.is(at + 1, "constexpr")) ||
      (kind && (syntax::hasOwnStrands(*kind) || kind == StatementKind::Defer)))
    return tokens_.skip(at);
  if (tokens_.is(at, "case")) return tokens_.find(rest, TokenKind::Colon);

  const bool isCall = tokens_.isIdentifier(at) && tokens_.kind(at + 1) == TokenKind::LParen;
  const TokenIndex after = isCall ? tokens_.skip(at + 1) : at;
  if (kind == StatementKind::On || kind == StatementKind::Otherwise) {
    readParameters(at + 1, tokens_.skip(tokens_.is(after, ":") ? after + 1 : after));
    return after;
  }
  // A `wait`, and a macro such as FOREACH, also stand before a statement.
  if (startsHead(tokens_, at) || (isCall && kind != StatementKind::WaitEvent &&
                                  (tokens_.is(after, "{") || tokens_.isIdentifier(after)))) {
    if (startsHead(tokens_, at)) readHead(at + 1, tokens_.is(at, "for"));
    readCode(tokens_.group(at + 1).inside(), depth + 1);
    return after;
  }
  const TokenIndex end = tokens_.find(rest, TokenKind::Semicolon);
  if (kind == StatementKind::WaitEvent || kind == StatementKind::AutoCall)
    declare({tokens_.skip(tokens_.find({at, end}, TokenKind::LParen)), end}, rest.end, /*isParameter=*/true);
  else if (!kind && !tokens_.is(at, "await"))
    declare({at, end}, rest.end, /*isParameter=*/false);
  readCode({at, end}, depth + 1);
  return end + 1;
}

} // namespace ecc::lsp

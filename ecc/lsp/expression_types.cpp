// A guess at the type before a `.` or a `->`, from the declarations that the scripts spell out.
#include "lsp/symbols.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

constexpr int kMostSteps = 16;

/// The start of the type that ends at `last`, with its qualifiers and arguments, or `kNoToken`.
TokenIndex startOfType(const Tokens &tokens, TokenIndex last) {
  constexpr TokenIndex kLongestArguments = 64;
  if (tokens.isIdentifier(last))
    return syntax::isExpressionKeyword(tokens.text(last)) || tokens.isAny(last, {"else", "await"})
               ? kNoToken
               : startOfName(tokens, last);
  if (!tokens.isAny(last, {">", ">>"})) return kNoToken;
  for (TokenIndex at = last; at > 0 && last - at < kLongestArguments; --at)
    if (tokens.is(at, "<") && syntax::skipTemplateArguments(tokens, at) == last + 1) last = at - 1;
  return tokens.isIdentifier(last) ? startOfName(tokens, last) : kNoToken;
}

/// The `(` or `[` that a token closes, or `kNoToken`.
TokenIndex openerOf(const Tokens &tokens, TokenIndex at) {
  const TokenKind kind = tokens.kind(at);
  return kind == TokenKind::RParen || kind == TokenKind::RBracket ? tokens[at].partner : kNoToken;
}

} // namespace

/// The first of the scripts' types that it names, so that `es::Ref<Door>` is a door. Any template that is not
/// known to lead to its argument makes the type unknown.
std::optional<Resolver::Type> Resolver::typeIn(const model::Module &user, TokenRange spelling, int depth) {
  const Tokens &words = user.tokens;
  std::optional<Type> type;
  Type around;
  for (TokenIndex at = spelling.begin; at < spelling.end && depth < kMostSteps; ++at) {
    if (!words.isIdentifier(at) || words.is(at + 1, "::")) continue;
    if (words.is(at + 1, "<")) {
      const bool isContainer = words.isAny(at, {"vector", "deque", "array", "set", "map"});
      const bool isWrapper =
          words.isAny(at, {"Ref", "optional", "unique_ptr", "shared_ptr", "Spawn", "cast"});
      if (!isContainer && !isWrapper &&
          !words.isAny(at, {"GetTrait", "static_cast", "dynamic_cast", "reinterpret_cast"}))
        return std::nullopt;
      around.containers += isContainer ? 1 : 0;
      around.isWrapped |= isWrapper;
      around.isInMap |= words.is(at, "map");
      if (words.is(at, "map")) at = syntax::findListComma(words, {at + 2, spelling.end});
      continue;
    }
    // What follows the first type is a size, an order or an allocator.
    if (words.isAny(at, {"const", "class", "struct", "static", "virtual", "inline", "mutable", "export"}))
      continue;
    const std::optional<Symbol> named = lookUp(user, at);
    if (named && named->hasMembers()) type = Type{*named};
    if (named && named->kind == Symbol::Kind::Alias)
      type = typeIn(*named->module, {named->nameToken + 2, named->extent.end}, depth + 4);
    if (type || around.containers > 0 || around.isWrapped) break;
  }
  if (!type) return std::nullopt;
  return Type{type->symbol, type->containers + around.containers, type->isInMap || around.isInMap,
              type->isWrapped || around.isWrapped};
}

std::optional<Resolver::Type> Resolver::typeOfMember(const std::optional<Symbol> &member, int depth) {
  if (!member) return std::nullopt;
  std::optional<Type> type = typeIn(*member->module, {member->extent.begin, member->nameToken}, depth);
  if (type && member->module->tokens.is(member->nameToken + 1, "[")) ++type->containers;
  return type;
}

std::optional<Symbol> Resolver::objectBefore(TokenIndex access, int depth) {
  const std::optional<Type> object = typeOfExpression(access - 1, depth + 1);
  const bool isClear = object && object->containers == 0 && !(object->isWrapped && tokens().is(access, "."));
  return isClear ? std::optional(object->symbol) : std::nullopt;
}

/// The member that a name means, with or without an object before it.
std::optional<Symbol> Resolver::memberNamed(TokenIndex name, int depth) {
  const std::optional<Symbol> owner =
      tokens().isAny(name - 1, {".", "->"}) ? objectBefore(name - 1, depth) : typeAround(name);
  for (const Symbol &member : membersOf(owner))
    if (member.name() == tokens().text(name) && !member.isConstructor()) return member;
  return std::nullopt;
}

/// From the declaration of the local, or else from a member.
std::optional<Resolver::Type> Resolver::typeOfVariable(TokenIndex use, int depth) {
  const std::string_view name = tokens().text(use);
  const Locals::Local *local = locals().find(name, use);
  // The event of a handler or a procedure that gives it no name.
  for (TokenIndex at = use; name == "e" && at-- > (local == nullptr ? 1 : local->name);) {
    if (tokens().kind(at) == TokenKind::RBrace)
      at = tokens()[at].partner;
    else if (tokens().kind(at) == TokenKind::LBrace) {
      const TokenIndex type = at - (tokens().is(at - 1, ":") ? 3 : 2);
      if (tokens().is(type + 1, ")") && tokens().is(startOfName(tokens(), type) - 1, "(") &&
          surroundings_.isEvent(tokens().text(type)))
        return typeIn(module(), {type, type + 1}, depth);
    }
  }
  if (local == nullptr) return typeOfMember(memberNamed(use, depth), depth);
  const TokenIndex after = local->name + 1;
  if (!tokens().is(local->type.end - 1, "auto")) {
    std::optional<Type> type = typeIn(module(), local->type, depth);
    if (type && tokens().is(after, "[")) ++type->containers;
    return type;
  }
  TokenIndex end = after + 1;
  while (end < use && !tokens().isAny(end, {";", ")"})) end = tokens().skip(end);
  std::optional<Type> type =
      tokens().isAny(after, {"=", ":"}) && end <= use ? typeOfExpression(end - 1, depth + 1) : std::nullopt;
  return type && tokens().is(after, ":") ? type->element() : type;
}

std::optional<Resolver::Type> Resolver::typeOfCall(TokenIndex open, int depth) {
  // `Spawn<Door>()`, `GetTrait<Breakable>()` or `static_cast<CDoor *>(pen)`.
  if (tokens().isAny(open - 1, {">", ">>"})) {
    const TokenIndex start = startOfType(tokens(), open - 1);
    return start == kNoToken ? std::nullopt : typeIn(module(), {start, open}, depth);
  }
  // `((CDoor &)*pen)`
  if (!tokens().isIdentifier(open - 1) || tokens().isAny(open - 1, {"return", "else"}))
    return tokens().is(open + 1, "(") && tokens().isAny(tokens()[open + 1].partner - 1, {"*", "&"})
               ? typeIn(module(), tokens().group(open + 1), depth)
               : std::nullopt;
  if (const std::optional<Type> holder =
          tokens().is(open - 2, ".") ? typeOfExpression(open - 3, depth + 1) : std::nullopt;
      holder && holder->containers > 0) {
    if (tokens().is(open - 1, "at"))
      return Type{holder->symbol, holder->containers - 1, holder->isInMap, holder->isWrapped};
    return tokens().isAny(open - 1, {"front", "back"}) ? holder->element() : std::nullopt;
  } else if (holder && holder->isWrapped) {
    return tokens().isAny(open - 1, {"value", "get"}) ? std::optional(Type{holder->symbol}) : std::nullopt;
  }
  if (const std::optional<Symbol> function = memberNamed(open - 1, depth))
    return typeOfMember(function, depth);
  const std::optional<Symbol> named = lookUp(module(), open - 1);
  if (tokens().isAny(open - 2, {".", "->"})) return std::nullopt;
  return named && named->kind == Symbol::Kind::Procedure ? typeOfMember(named, depth)
                                                         : typeIn(module(), {open - 1, open}, depth);
}

std::optional<Resolver::Type> Resolver::typeOfExpression(TokenIndex last, int depth) {
  if (depth >= kMostSteps || last >= tokens().size()) return std::nullopt;
  if (tokens().is(last, "this")) {
    const std::optional<Symbol> own = typeAround(last);
    return own ? std::optional(Type{*own}) : std::nullopt;
  }
  if (tokens().isIdentifier(last))
    return tokens().isAny(last - 1, {".", "->"}) ? typeOfMember(memberNamed(last, depth), depth)
                                                 : typeOfVariable(last, depth);
  const TokenIndex open = openerOf(tokens(), last);
  if (open == kNoToken) return std::nullopt;
  if (tokens().kind(open) == TokenKind::LParen) return typeOfCall(open, depth);
  std::optional<Type> type = typeOfExpression(open - 1, depth + 1);
  if (!type || type->containers-- == 0) return std::nullopt;
  return type;
}

std::vector<Symbol> Resolver::membersAfter(TokenIndex access) {
  if (!tokens().isAny(access - 1, {"{", ","})) return membersOf(objectBefore(access, 0));
  // `Stun({.seconds = 2})` and `Tuning{.speed = 2}`
  TokenIndex at = access - 1;
  for (; at < tokens().size() && !tokens().isAny(at, {"{", ";"}); --at)
    at = std::min(at, tokens()[at].partner);
  const TokenIndex name = at - (tokens().is(at - 1, "(") ? 2 : 1);
  const std::optional<Type> type =
      tokens().isIdentifier(name) ? typeIn(module(), {name, name + 1}, 0) : std::nullopt;
  return type && type->containers == 0 ? membersOf(type->symbol) : std::vector<Symbol>();
}

} // namespace ecc::lsp

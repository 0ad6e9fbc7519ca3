#include "graph/escapes.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

bool isScalar(const LocalUsage &local) {
  return !local.isArray && (local.hint == TypeHint::Number || local.hint == TypeHint::Pointer);
}

/// The tokens of a use with the members and indices after it, and the parentheses that only group it.
TokenRange operandOf(const UseInCode &use) {
  const Tokens &tokens = use.tokens;
  TokenRange operand{use.use.at, use.use.at + 1};
  for (;;) {
    if (tokens.is(operand.end, "."))
      operand.end += 2;
    else if (tokens.kind(operand.end) == TokenKind::LBracket)
      operand.end = tokens.skip(operand.end);
    else if (operand.begin > use.code.begin && tokens.is(operand.begin - 1, "(") &&
             tokens.is(operand.end, ")") && tokens.kind(operand.begin - 2) == TokenKind::Operator &&
             !tokens.is(operand.begin - 2, ">"))
      operand = {operand.begin - 1, operand.end + 1};
    else
      return operand;
  }
}

bool takesAddress(const UseInCode &use, TokenRange operand) {
  const Tokens &tokens = use.tokens;
  if (operand.begin == use.code.begin || !tokens.is(operand.begin - 1, "&") || tokens.is(operand.end, "->"))
    return false;
  const TokenIndex before = operand.begin - 2;
  const bool afterCast = tokens.is(before, ")") && tokens.is(before - 1, "*");
  return afterCast || tokens.isAny(before, {"(", ",", "{", ":", "return"}) ||
         tokens.kind(before) == TokenKind::Operator;
}

/// Follows a pointer from where it is made, outwards through the expression.
class StoreFinder {
public:
  StoreFinder(const model::Surroundings &surroundings, const std::function<bool(std::string_view)> &isLocal,
              bool followsCalls)
      : surroundings_(surroundings), isLocal_(isLocal), followsCalls_(followsCalls) {}

  bool stores(const UseInCode &use, const LocalUsage &local, bool isPointerToLocal = false) const {
    const Tokens &tokens = use.tokens;
    const TokenRange operand = operandOf(use);
    const bool isWhole =
        operand.size() == 1 && !tokens.is(operand.end, "->") && !tokens.is(operand.begin - 1, "*");
    const bool isAddress =
        isPointerToLocal ? isWhole : takesAddress(use, operand) || (local.isArray && isWhole);
    // A string or a container lends its inside to whatever is declared as a pointer.
    const bool mayConvert = !isScalar(local) && !local.isArray &&
                            (isWhole || tokens.isAny(operand.end - 1, {"c_str", "data", "str_String"}));
    std::size_t argument = 0;
    for (TokenIndex at = operand.begin; at-- > use.code.begin && !tokens.isAny(at, {";", "{", "}"});) {
      if (tokens.isAny(at, {")", "]"}))
        at = tokens[at].partner;
      else if (tokens.is(at, ","))
        ++argument;
      else if (tokens.is(at, "["))
        return false;
      else if (tokens.is(at, "="))
        return (isAddress || mayConvert) && keeps(use, at, isAddress, local.isArray);
      else if (tokens.is(at, "(") && tokens.isIdentifier(at - 1))
        return callKeeps(use, at - 1, argument, isAddress, local);
    }
    return false;
  }

private:
  /// The first name of the `a.b[i]->c` that ends before `end`.
  static TokenIndex rootOf(const UseInCode &use, TokenIndex end) {
    const Tokens &tokens = use.tokens;
    TokenIndex at = end - 1;
    while (at > use.code.begin && at < end) {
      if (tokens.isAny(at, {")", "]"}))
        at = tokens[at].partner - 1;
      else if (tokens.isAny(at - 1, {".", "->"}))
        at -= 2;
      else
        break;
    }
    return at;
  }

  bool lasts(const UseInCode &use, TokenIndex root, TokenIndex end) const {
    const Tokens &tokens = use.tokens;
    if (root < use.code.begin || !tokens.isIdentifier(root)) return false;
    if (end > root + 1 && tokens.is(root + 1, "->")) return true;
    const bool isDeclared =
        root > use.code.begin &&
        (tokens.isAny(root - 1, {"*", "&", ">"}) ||
         (tokens.isIdentifier(root - 1) && !syntax::isExpressionKeyword(tokens.text(root - 1))));
    return !isDeclared && !isLocal_(tokens.text(root));
  }

  bool keeps(const UseInCode &use, TokenIndex equals, bool isAddress, bool isArray) const {
    const TokenIndex root = rootOf(use, equals);
    if (!lasts(use, root, equals)) return false;
    // An array of characters may be assigned to a string.
    const std::string_view target = use.tokens.text(use.tokens.is(root, "this") ? root + 2 : root);
    return (isAddress && !isArray) || isPointer(target);
  }

  bool isPointer(std::string_view name) const {
    if (surroundings_.cpp().names.pointers.contains(name)) return true;
    for (const model::Module *module : surroundings_.lineage()) {
      const TokenRange members = module->entityClass->syntax->plainMembers;
      for (TokenIndex at = members.begin; at < members.end; at = module->tokens.skip(at))
        if (module->tokens.is(at, name) && module->tokens.is(at - 1, "*")) return true;
    }
    return false;
  }

  bool callKeeps(const UseInCode &use, TokenIndex callee, std::size_t argument, bool isAddress,
                 const LocalUsage &local) const {
    const Tokens &tokens = use.tokens;
    if (tokens.isAny(callee - 1, {".", "->"}))
      return isAddress && !local.isArray && lasts(use, rootOf(use, callee + 1), callee) &&
             tokens.isAny(callee,
                          {"Add", "Push", "push", "push_back", "push_front", "emplace_back", "insert"});
    const model::Module &module = surroundings_.module();
    if (!followsCalls_ || !module.entityClass->memberNames.contains(tokens.text(callee))) return false;
    return llvm::any_of(module.entityClass->functions, [&](const model::Function &function) {
      return function.signature && module.tokens.is(function.signature->name, tokens.text(callee)) &&
             functionKeeps(function, argument, isAddress);
    });
  }

  bool functionKeeps(const model::Function &function, std::size_t argument, bool isAddress) const {
    const Tokens &tokens = surroundings_.module().tokens;
    TokenRange rest = function.signature->parameters.inside();
    for (; argument > 0 && !rest.empty(); --argument) rest.begin = syntax::findListComma(tokens, rest) + 1;
    if (rest.empty()) return false;
    const auto parameter =
        syntax::parseDeclaration(tokens, {rest.begin, syntax::findListComma(tokens, rest)});
    if (!parameter || parameter->declarators.empty()) return false;
    const syntax::Declarator &declarator = parameter->declarators.front();
    if (!declarator.isReference && !(declarator.isPointer && isAddress)) return false;

    const std::function<bool(std::string_view)> isOwn = [&](std::string_view name) {
      return !surroundings_.isMember(name) && !surroundings_.cpp().names.declared.contains(name);
    };
    const StoreFinder inside(surroundings_, isOwn, /*followsCalls=*/false);
    // A pointer that is copied to a string keeps nothing, as with an array.
    LocalUsage asSeen;
    asSeen.hint = TypeHint::Number;
    asSeen.isArray = !declarator.isReference;
    const TokenRange body = function.syntax->body;
    for (TokenIndex at = body.begin; at < body.end; ++at)
      if (tokens.is(at, tokens.text(declarator.name)) && !tokens.isAny(at - 1, {".", "->"}) &&
          inside.stores({tokens, body, {.at = at}}, asSeen, !declarator.isReference))
        return true;
    return false;
  }

  const model::Surroundings &surroundings_;
  const std::function<bool(std::string_view)> &isLocal_;
  bool followsCalls_;
};

} // namespace

bool mayTakeAddress(const UseInCode &use) {
  const Tokens &tokens = use.tokens;
  const TokenRange operand = operandOf(use);
  // Only the meaning of `T` tells the cast `(T)&i` from a bitwise and.
  const TokenIndex before = operand.begin - 2;
  return takesAddress(use, operand) || (tokens.is(operand.begin - 1, "&") && tokens.is(before, ")") &&
                                        (tokens.isIdentifier(before - 1) || tokens.is(before - 1, ">")));
}

bool mayEscape(const UseInCode &use, const LocalUsage &local) {
  const Tokens &tokens = use.tokens;
  const TokenIndex bracket = use.use.bracket;
  if (use.use.inLambda) return true;
  const TokenRange operand = operandOf(use);
  if (mayTakeAddress(use)) return true;
  const bool callsMember = operand.size() > 1 && tokens.is(operand.end, "(");
  if (bracket != kNoToken && !callsMember &&
      tokens.isAny(bracket - 1, {"sizeof", "decltype", "CPrintF", "ASSERT", "if", "while", "switch"}))
    return false;
  // An unknown type before parentheses is that of a function or a lambda.
  if (!isScalar(local)) return local.hint != TypeHint::Unknown || !tokens.is(use.use.at + 1, "(");
  if (local.hint == TypeHint::Pointer || bracket == kNoToken || tokens.kind(bracket) == TokenKind::LBracket)
    return false;
  // A number can be bound to a reference only as a whole argument, or through what gives the variable itself.
  return tokens.isAny(operand.begin - 1, {"(", ",", "{", "?", ":", "++", "--", "="}) &&
         (tokens.isAny(operand.end, {")", ",", "}", ":"}) ||
          (tokens.text(operand.end).ends_with('=') && !tokens.isAny(operand.end, {"==", "!=", "<=", ">="})));
}

bool storesAddress(const UseInCode &use, const LocalUsage &local, const model::Surroundings &surroundings,
                   const std::function<bool(std::string_view)> &isLocal) {
  return local.hint != TypeHint::Reference &&
         StoreFinder(surroundings, isLocal, /*followsCalls=*/true).stores(use, local);
}

} // namespace ecc::graph

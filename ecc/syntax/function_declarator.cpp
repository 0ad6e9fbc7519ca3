#include "syntax/function_declarator.h"

#include "syntax/cpp_declaration.h"

namespace ecc::syntax {
namespace {

class DeclaratorFinder {
public:
  DeclaratorFinder(const Tokens &tokens, const HeadContext &context) : tokens_(tokens), context_(context) {}

  /// `hasType` tells whether a result type stands before the range.
  std::optional<FunctionDeclarator> find(TokenRange range, bool hasType) const {
    std::optional<FunctionDeclarator> earlier;
    for (TokenIndex at = range.begin; at < range.end;) {
      if (tokens_.isAny(at, {"=", "typedef", "using"})) break;
      if (tokens_.is(at, "operator")) return operatorAt({at, range.end});
      TokenIndex next = tokens_.is(at, "<") ? skipAngleBrackets(tokens_, {at, range.end}) : tokens_.skip(at);
      if (takesArgument(at)) {
        hasType = hasType || tokens_.isAny(at, {"decltype", "typeof", "__typeof__"});
        next = tokens_.skip(next);
      } else if (tokens_.kind(at) == TokenKind::LParen) {
        if (const auto inner = inParentheses({at, range.end})) return inner;
        // `int (*m_pf)(int)` is a variable.
        if (continuesDeclarator({next, range.end})) break;
      } else if (const TokenIndex open = parametersAfter({at, range.end}, hasType); open != kNoToken) {
        const FunctionDeclarator found = declarator({at, range.end}, open, hasType);
        if (!isMacroBeforeName(found, range.end)) return found;
        earlier = found;
        hasType = true;
        next = found.end;
      } else if (tokens_.isIdentifier(at) && !isSpecifier(at) && !tokens_.isAny(at + 1, {":", "::"})) {
        hasType = true;
      }
      at = next;
    }
    // A macro for the type of a variable, as in `LIST(int) m_list`, makes no function of it.
    return earlier && !earlier->isMacroCall ? earlier : std::nullopt;
  }

private:
  /// Whether the parentheses after the word belong to it rather than to a declarator.
  bool takesArgument(TokenIndex at) const {
    return tokens_.kind(at + 1) == TokenKind::LParen &&
           tokens_.isAny(at, {"decltype", "typeof", "__typeof__", "alignas", "explicit", "requires", "sizeof",
                              "noexcept", "throw", "static_assert", "__attribute__", "__declspec"});
  }

  bool isSpecifier(TokenIndex at) const {
    return tokens_.isAny(at, {"virtual", "static", "inline", "explicit", "export", "friend", "constexpr",
                              "consteval", "mutable", "const", "volatile", "template", "typename", "struct",
                              "class", "union", "enum"});
  }

  bool isTypeWord(TokenIndex at) const { return isFundamentalTypeWord(tokens_.text(at)); }

  /// Whether parameters or an array's bounds start the range.
  bool continuesDeclarator(TokenRange rest) const {
    return !rest.empty() &&
           (tokens_.kind(rest.begin) == TokenKind::LParen ||
            (tokens_.kind(rest.begin) == TokenKind::LBracket && !tokens_.opensAttribute(rest.begin)));
  }

  /// Whether the parentheses start like `(*`, `(&` or `(Class::*`, as no parameters can.
  bool holdsPointerDeclarator(TokenIndex open) const {
    TokenIndex at = open + 1;
    if (tokens_.isAny(at, {"*", "&", "&&", "("})) return true;
    while (tokens_.isIdentifier(at) && tokens_.is(at + 1, "::")) at += 2;
    return at > open + 1 && tokens_.is(at, "*");
  }

  /// The `(` after the word that starts the range, if that word could be a function's name.
  TokenIndex parametersAfter(TokenRange range, bool hasType) const {
    if (!tokens_.isIdentifier(range.begin)) return kNoToken;
    TokenIndex open = range.begin + 1;
    while (tokens_.opensAttribute(open)) open = tokens_.skip(open);
    if (open >= range.end || tokens_.kind(open) != TokenKind::LParen || isTypeWord(range.begin) ||
        isSpecifier(range.begin) || holdsPointerDeclarator(open))
      return kNoToken;
    const TokenIndex after = tokens_.skip(open);
    if (!continuesDeclarator({after, range.end})) return open;
    // No function returns a function or an array. So this is `Type (Name)(...)` or `Type MACRO(Name)(...)`.
    return hasType && tokens_.kind(after) == TokenKind::LParen ? after : kNoToken;
  }

  FunctionDeclarator declarator(TokenRange range, TokenIndex open, bool hasType) const {
    const bool isDestructor = tokens_.is(range.begin - 1, "~");
    return {.name = isDestructor ? range.begin - 1 : range.begin,
            .parameters = open,
            .end = tokens_.skip(open),
            .isMacroCall = !hasType && !isDestructor && !tokens_.is(range.begin, context_.className)};
  }

  /// Whether what looks like a name and its parameters is a macro in the result type or before it.
  bool isMacroBeforeName(const FunctionDeclarator &found, TokenIndex end) const {
    bool hasWord = false;
    bool hasCall = false;
    for (TokenIndex at = found.end; at < end; at = tokens_.skip(at)) {
      if (tokens_.isAny(at, {"->", ":", "=", "try", "requires"}) || tokens_.kind(at) == TokenKind::Directive)
        break;
      // None of these can follow a function's parameters.
      if (isTypeWord(at) || tokens_.isAny(at, {"*", "::", "<", "~", "operator", "static", "virtual"}))
        return true;
      if (!tokens_.isIdentifier(at) || takesArgument(at) ||
          tokens_.isAny(at, {"const", "volatile", "noexcept", "override", "final"}))
        continue;
      hasWord = true;
      hasCall = tokens_.kind(at + 1) == TokenKind::LParen;
      if (hasCall) break;
    }
    if (found.isMacroCall) return hasCall || (hasWord && tokens_.kind(end) != TokenKind::LBrace);
    const TokenKind firstArgument = tokens_.kind(found.parameters + 1);
    return hasCall && (firstArgument == TokenKind::String || firstArgument == TokenKind::Number ||
                       (context_.isMacro && context_.isMacro(tokens_.text(found.name))));
  }

  /// Looks into `(*Name(...))` or `(Name)(...)`, whose parentheses start the range.
  std::optional<FunctionDeclarator> inParentheses(TokenRange range) const {
    const TokenRange inside = tokens_.group(range.begin).inside();
    const TokenIndex after = inside.end + 1;
    if (auto found = find(inside, /*hasType=*/true)) {
      found->end = after;
      return found;
    }
    TokenRange name = inside;
    while (tokens_.kind(name.begin) == TokenKind::LParen && tokens_.skip(name.begin) == name.end)
      name = name.inside();
    const bool isName =
        (name.size() == 1 && tokens_.isIdentifier(name.begin)) || tokens_.is(name.begin, "operator");
    if (!isName || after >= range.end || tokens_.kind(after) != TokenKind::LParen) return std::nullopt;
    return FunctionDeclarator{.name = name.begin, .parameters = after, .end = tokens_.skip(after)};
  }

  /// The first token after `operator` is part of its name even if it is a bracket. So is all of a type.
  std::optional<FunctionDeclarator> operatorAt(TokenRange range) const {
    TokenIndex at = range.begin + 1;
    if (!tokens_.isIdentifier(at)) at = tokens_.skip(at);
    while (at < range.end && tokens_.kind(at) != TokenKind::LParen) {
      if (tokens_.is(at, "<"))
        at = skipAngleBrackets(tokens_, {at, range.end});
      else
        at = tokens_.skip(takesArgument(at) ? at + 1 : at);
    }
    if (at >= range.end) return std::nullopt;
    // `operator MACRO(type)()`
    if (tokens_.skip(at) < range.end && tokens_.kind(tokens_.skip(at)) == TokenKind::LParen)
      at = tokens_.skip(at);
    return FunctionDeclarator{.name = range.begin, .parameters = at, .end = tokens_.skip(at)};
  }

  const Tokens &tokens_;
  const HeadContext &context_;
};

} // namespace

std::optional<FunctionDeclarator> findFunctionDeclarator(const Tokens &tokens, TokenRange head,
                                                         const HeadContext &context) {
  return DeclaratorFinder(tokens, context).find(head, /*hasType=*/false);
}

TokenIndex skipAngleBrackets(const Tokens &tokens, TokenRange range) {
  int depth = 0;
  TokenIndex at = range.begin;
  do {
    if (tokens.is(at, "<") && tokens.kind(at - 1) != TokenKind::Number) ++depth;
    if (tokens.isAny(at, {">", ">>"})) depth -= static_cast<int>(tokens[at].length);
    at = tokens.skip(at);
  } while (depth > 0 && at < range.end);
  return at;
}

} // namespace ecc::syntax

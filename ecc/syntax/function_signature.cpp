#include "syntax/function_signature.h"

#include "syntax/function_declarator.h"

namespace ecc::syntax {
namespace {

class SignatureReader {
public:
  SignatureReader(const Tokens &tokens, const HeadContext &context) : tokens_(tokens), context_(context) {}

  std::optional<FunctionSignature> read(TokenRange head) {
    const std::optional<FunctionDeclarator> first = findFunctionDeclarator(tokens_, head, context_);
    if (!first) return std::nullopt;
    result_.name = first->name;
    result_.parameters = tokens_.group(first->parameters);
    result_.returnsVoid = first->name > head.begin && tokens_.is(first->name - 1, "void");
    if (result_.returnsVoid && tokens_.isAny(first->name, {"~", context_.className}))
      result_.placeholderResult = first->name - 1;

    for (std::optional<FunctionDeclarator> next = first; next;) {
      const TokenIndex end = endOfBranch(*next, head.end);
      readHead({head.begin, end}, *next);
      head.begin = end + 1;
      next = head.empty() ? std::nullopt : findFunctionDeclarator(tokens_, head, context_);
    }
    result_.initializers.end = head.end;
    if (result_.initializers.begin == kNoToken) result_.initializers.begin = head.end;
    return std::move(result_);
  }

private:
  /// The `#else` or `#elif` of a conditional that the name is in, after which another head follows.
  TokenIndex endOfBranch(const FunctionDeclarator &declarator, TokenIndex end) const {
    for (TokenIndex at = declarator.end; at < end; at = tokens_.skip(at)) {
      const DirectiveKind kind = tokens_.directiveKind(at);
      if (kind == DirectiveKind::Other ||
          tokens_[at].conditionalDepth > tokens_[declarator.name].conditionalDepth)
        continue;
      if (kind == DirectiveKind::Else) return at;
      if (kind == DirectiveKind::Endif) break;
    }
    return end;
  }

  void readHead(TokenRange head, const FunctionDeclarator &declarator) {
    result_.staysInClass = result_.staysInClass || declarator.isMacroCall;
    result_.leadingParts.push_back({head.begin, declarator.name});
    const bool saysAuto = readLeadingPart({head.begin, declarator.name});
    const TokenRange parameters = tokens_.group(declarator.parameters).inside();
    addDefaults(parameters);
    const TokenRange trailingResult = readTrailingPart({declarator.end, head.end});
    const bool deducesResult = trailingResult.empty() ? saysAuto : mentionsAuto(trailingResult);
    if (deducesResult || mentionsAuto({declarator.name, declarator.parameters}) || mentionsAuto(parameters))
      result_.needsVisibleBody = true;
  }

  bool isAuto(TokenIndex at) const {
    return tokens_.is(at, "auto") || (tokens_.is(at, "decltype") && tokens_.is(at + 2, "auto"));
  }

  bool mentionsAuto(TokenRange range) const {
    for (TokenIndex at = range.begin; at < range.end; at = tokens_.skip(at))
      if (isAuto(at)) return true;
    return false;
  }

  /// Returns whether the result type is `auto`.
  bool readLeadingPart(TokenRange range) {
    bool saysAuto = false;
    for (TokenIndex at = range.begin; at < range.end;) {
      TokenIndex next = tokens_.skip(at);
      if (tokens_.is(at, "template") && tokens_.is(next, "<")) {
        result_.needsVisibleBody = true;
        next = skipAngleBrackets(tokens_, {next, range.end});
        addTemplateDefaults({at + 1, next});
      } else if (tokens_.isAny(at, {"public", "protected", "private"}) &&
                 tokens_.kind(next) == TokenKind::Colon) {
        result_.declarationOnly.push_back({at, ++next});
      } else if (tokens_.isAny(at, {"virtual", "static", "explicit"})) {
        if (tokens_.is(at, "explicit") && tokens_.kind(next) == TokenKind::LParen &&
            tokens_.skip(next) <= range.end)
          next = tokens_.skip(next);
        result_.declarationOnly.push_back({at, next});
      }
      if (tokens_.is(at, "export")) result_.exportKeyword = at;
      if (tokens_.is(at, "inline")) result_.inlineKeyword = at;
      if (tokens_.is(at, "friend")) result_.staysInClass = true;
      if (tokens_.isAny(at, {"constexpr", "consteval"})) result_.needsVisibleBody = true;
      saysAuto = saysAuto || isAuto(at);
      at = next;
    }
    return saysAuto;
  }

  /// Returns the result type after `->`, if there is one.
  TokenRange readTrailingPart(TokenRange range) {
    TokenIndex arrow = kNoToken;
    TokenIndex at = range.begin;
    for (; at < range.end && !tokens_.isAny(at, {":", "try"}); at = tokens_.skip(at)) {
      if (tokens_.is(at, "->") && arrow == kNoToken) arrow = at;
      if (tokens_.isAny(at, {"override", "final"}) && !tokens_.is(at - 1, "::"))
        result_.declarationOnly.push_back({at, at + 1});
      // GCC takes one in this place only where no body follows.
      if (tokens_.is(at, "__attribute__") && tokens_.skip(at + 1) <= range.end)
        result_.declarationOnly.push_back({at, tokens_.skip(at + 1)});
    }
    result_.initializers.begin = at < range.end ? at : kNoToken;
    return arrow == kNoToken ? TokenRange{} : TokenRange{arrow + 1, std::min(at, range.end)};
  }

  /// `angles` are a template's parameters with their brackets.
  void addTemplateDefaults(TokenRange angles) {
    const std::size_t before = result_.declarationOnly.size();
    addDefaults(angles.inside());
    // In `<class T = List<int>>` the last token is both the default's and the list's.
    if (tokens_.is(angles.end - 1, ">>") && result_.declarationOnly.size() > before)
      result_.inseparableDefault = result_.declarationOnly.back().begin;
  }

  /// Whether a `<` in a default compares or starts template arguments depends on what its names mean. But
  /// each later parameter has a default too, so its declaration is found by going back from its own `=`.
  void addDefaults(TokenRange list) {
    TokenIndex start = kNoToken;
    TokenIndex searched = kNoToken;
    for (TokenIndex at = list.begin; at < list.end; at = tokens_.skip(at)) {
      if (!tokens_.is(at, "=")) continue;
      const TokenIndex comma = start == kNoToken ? kNoToken : commaBeforeLastParameter({searched, at});
      if (comma != kNoToken) addDefault({start, comma});
      if (comma != kNoToken || start == kNoToken) start = at;
      searched = at;
    }
    if (start == kNoToken) return;
    // Only a pack or an ellipsis can follow without a default.
    const bool endsInPack = tokens_.is(list.end - 1, "...") || tokens_.is(list.end - 2, "...");
    const TokenIndex comma = endsInPack ? commaBeforeLastParameter({searched, list.end}) : kNoToken;
    addDefault({start, comma == kNoToken ? list.end : comma});
  }

  TokenIndex commaBeforeLastParameter(TokenRange range) const {
    int depth = 0;
    for (TokenIndex at = range.end - 1; at > range.begin; --at) {
      const TokenKind kind = tokens_.kind(at);
      if (kind == TokenKind::RParen || kind == TokenKind::RBracket || kind == TokenKind::RBrace)
        at = tokens_[at].partner;
      if (tokens_.isAny(at, {">", ">>"})) depth += static_cast<int>(tokens_[at].length);
      if (tokens_.is(at, "<")) --depth;
      if (kind == TokenKind::Comma && depth <= 0) return at;
    }
    return kNoToken;
  }

  /// Preprocessor lines in a default stay, since they may belong to a conditional around other parameters.
  void addDefault(TokenRange range) {
    TokenIndex from = range.begin;
    for (TokenIndex at = range.begin; at <= range.end; ++at) {
      if (at < range.end && tokens_.kind(at) != TokenKind::Directive) continue;
      if (at > from) result_.declarationOnly.push_back({from, at});
      from = at + 1;
    }
  }

  const Tokens &tokens_;
  const HeadContext &context_;
  FunctionSignature result_;
};

} // namespace

std::optional<FunctionSignature> parseFunctionSignature(const Tokens &tokens, TokenRange head,
                                                        const HeadContext &context) {
  return SignatureReader(tokens, context).read(head);
}

bool declaresFunction(const Tokens &tokens, TokenRange head) {
  return findFunctionDeclarator(tokens, head, {}).has_value();
}

} // namespace ecc::syntax

#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::syntax {
namespace {

/// `mayHoldConditions` also allows what would make a comparison the likelier reading inside an expression.
TokenIndex endOfArguments(const Tokens &tokens, TokenIndex at, bool mayHoldConditions) {
  // The bound keeps a long run of comparisons linear.
  constexpr int kMostSteps = 200;
  int depth = 0;
  for (int step = 0; step < kMostSteps; ++step, at = tokens.skip(at)) {
    const TokenKind kind = tokens.kind(at);
    if (tokens.isAny(at, {"||", "?", ":", "->", "."}) ||
        (tokens.is(at, "&&") && !tokens.isAny(at + 1, {">", ">>", ","}))) {
      if (!mayHoldConditions) break;
    } else if (kind == TokenKind::Operator) {
      if (tokens.is(at, "<")) ++depth;
      if (tokens.isAny(at, {">", ">>"})) depth -= static_cast<int>(tokens[at].length);
      if (depth <= 0) return depth == 0 ? at + 1 : kNoToken;
      if (tokens.is(at, "=")) break;
    } else if (kind != TokenKind::Identifier && kind != TokenKind::Number && kind != TokenKind::Comma &&
               kind != TokenKind::Character && kind != TokenKind::LParen && kind != TokenKind::LBracket) {
      break;
    }
  }
  return kNoToken;
}

class DeclarationParser {
public:
  DeclarationParser(const Tokens &tokens, TokenRange range, const IsType &isType, DeclarationPlace place)
      : tokens_(tokens), isType_(isType), place_(place), at_(range.begin), end_(range.end) {
    result_.range = range;
    if (tokens.kind(end_ - 1) == TokenKind::Semicolon) --end_;
  }

  std::optional<Declaration> parse() {
    skipAttributes();
    if (is("using") || is("namespace")) return parseAlias();
    result_.specifiers.begin = at_;
    if (!parseSpecifiers()) return std::nullopt;
    result_.specifiers.end = at_;
    if (at_ == end_) return finishWithoutDeclarators();
    do {
      if (!parseDeclarator()) return std::nullopt;
    } while (take(","));
    if (at_ != end_) return std::nullopt;
    if (llvm::all_of(result_.declarators, [](const Declarator &declarator) { return declarator.isFunction; }))
      result_.kind = Declaration::Kind::CompileTime;
    return result_;
  }

private:
  bool is(std::string_view spelling) const { return at_ < end_ && tokens_.is(at_, spelling); }
  bool is(TokenKind kind) const { return at_ < end_ && tokens_.kind(at_) == kind; }
  bool take(std::string_view spelling) {
    if (!is(spelling)) return false;
    ++at_;
    return true;
  }

  void skipAttributes() {
    while (at_ < end_ &&
           (tokens_.opensAttribute(at_) || take("alignas") || take("__attribute__") || take("__declspec")))
      at_ = tokens_.skip(at_);
  }

  std::optional<Declaration> finishWithoutDeclarators() {
    if (result_.type.starts_with("union {") || result_.type.starts_with("union{")) {
      addUnionMembers();
      return result_;
    }
    result_.kind = Declaration::Kind::CompileTime;
    const bool isForward = result_.specifiers.size() == 2 && place_ == DeclarationPlace::Statement &&
                           tokens_.isAny(result_.specifiers.begin, {"struct", "class", "union"});
    if (isForward) result_.otherNames.push_back(at_ - 1);
    return result_.definesType || isForward ? std::optional(result_) : std::nullopt;
  }

  Declaration parseAlias() {
    result_.kind = Declaration::Kind::CompileTime;
    if (tokens_.is(at_ + 2, "=")) {
      result_.otherNames.push_back(at_ + 1);
      result_.specifiers = {at_ + 3, end_};
      result_.isTypedef = true;
      return result_;
    }
    result_.specifiers = {at_ + 1, end_};
    for (const bool hasNames = !tokens_.isAny(at_ + 1, {"namespace", "enum"}); hasNames && at_ < end_;
         ++at_) {
      at_ = findListComma(tokens_, {at_, end_});
      result_.otherNames.push_back(at_ - 1);
    }
    return result_;
  }

  void addToType(TokenIndex begin) {
    result_.type += (result_.type.empty() ? "" : " ") + tokens_.spelling({begin, at_});
  }

  bool takeQualifier() {
    if (take("const")) {
      result_.isConst = true;
    } else if (take("constexpr")) {
      result_.isConstexpr = true;
      result_.kind = Declaration::Kind::CompileTime;
    } else if (take("typedef") || take("extern")) {
      result_.isTypedef = tokens_.is(at_ - 1, "typedef");
      result_.kind = Declaration::Kind::CompileTime;
    } else if (take("static") || take("thread_local") || take("__thread")) {
      if (!result_.isConstexpr) result_.kind = Declaration::Kind::Static;
    } else if (tokens_.isAny(at_, {"volatile", "register", "inline", "mutable", "typename", "constinit",
                                   "__extension__"})) {
      ++at_;
    } else {
      const TokenIndex begin = at_;
      skipAttributes();
      return at_ > begin;
    }
    return true;
  }

  bool parseSpecifiers() {
    while (at_ < end_) {
      const TokenIndex begin = at_;
      if (takeQualifier()) continue;
      if (isFundamentalTypeWord(tokens_.text(at_))) {
        ++at_;
      } else if (!result_.type.empty()) {
        break;
      } else if (tokens_.isAny(at_, {"struct", "class", "union", "enum"})) {
        parseElaboratedType();
      } else if (take("decltype") || take("typeof") || take("__typeof__")) {
        at_ = tokens_.skip(at_);
        if (is("::") && !skipQualifiedName()) return false;
      } else if (!skipQualifiedName()) {
        return false;
      }
      // Template arguments that never end, as in `struct A < 1`, lead far past the text.
      if (at_ > end_) return false;
      addToType(begin);
    }
    return !result_.type.empty() && at_ <= end_;
  }

  bool skipQualifiedName() {
    take("::");
    do {
      if (!is(TokenKind::Identifier) || isExpressionKeyword(tokens_.text(at_))) return false;
      ++at_;
      // As an expression, `a < b || c > d` would be a statement without an effect.
      if (is("<")) at_ = endOfArguments(tokens_, at_, /*mayHoldConditions=*/true);
    } while (take("::"));
    return at_ <= end_;
  }

  void parseElaboratedType() {
    const bool isEnum = is("enum");
    ++at_;
    const bool scoped = isEnum && (take("class") || take("struct"));
    skipAttributes();
    const TokenIndex name = is(TokenKind::Identifier) ? at_ : kNoToken;
    if (name != kNoToken) skipQualifiedName();
    if (is(TokenKind::Colon) || (is("final") && tokens_.kind(at_ + 1) == TokenKind::LBrace))
      at_ = tokens_.find({at_, end_}, TokenKind::LBrace);
    if (!is(TokenKind::LBrace)) return;
    result_.definesType = true;
    if (name != kNoToken) result_.otherNames.push_back(name);
    const TokenRange body = tokens_.group(at_).inside();
    if (isEnum && !scoped)
      for (TokenIndex entry = body.begin; entry < body.end;
           entry = findListComma(tokens_, {entry, body.end}) + 1)
        result_.otherNames.push_back(entry);
    at_ = body.end + 1;
  }

  void takePointerOperators(Declarator &declarator) {
    for (;;) {
      if (take("*")) {
        declarator.isPointer = true;
      } else if (take("&") || take("&&")) {
        declarator.isReference = true;
      } else if (is(TokenKind::Identifier) && tokens_.is(at_ + 1, "::") && tokens_.is(at_ + 2, "*")) {
        at_ += 2;
      } else if (!take("const") && !take("volatile") && !take("__restrict") && !take("...")) {
        return;
      }
    }
  }

  bool isType(std::string_view name) const {
    return isFundamentalTypeWord(name) || (isType_ && isType_(name));
  }

  /// `(name)`, `(*name)(...)` or `(&name)[...]`.
  bool parseNestedName(Declarator &declarator) {
    const TokenIndex after = tokens_.skip(at_);
    while (take("(")) takePointerOperators(declarator);
    declarator.name = at_;
    if (!is(TokenKind::Identifier) || isExpressionKeyword(tokens_.text(at_))) return false;
    for (++at_; at_ < after; at_ = tokens_.skip(at_))
      if (!is(TokenKind::RParen) && !is(TokenKind::LBracket)) return false;
    const bool hasSuffix = (declarator.isPointer || declarator.isReference) && tokens_.opensGroup(at_);
    if (hasSuffix) at_ = tokens_.skip(at_);
    // A call such as `Get(*pen)(1)` has these shapes too, so ask for more evidence.
    const TokenIndex first = result_.specifiers.begin;
    const bool isBareName = result_.type == tokens_.spelling(result_.specifiers) &&
                            !(tokens_.isIdentifier(first) && tokens_.isIdentifier(first + 1));
    return !isBareName || result_.type.starts_with("decltype") || !result_.declarators.empty() ||
           isType(result_.type) || (hasSuffix && is("=") && tokens_.is(after, "("));
  }

  /// Whether the parentheses here hold the parameters of a function, rather than an initialiser.
  bool opensParameters() const {
    const TokenIndex first = at_ + 1;
    if (tokens_.isAny(first, {")", "const", "struct", "class", "enum", "..."}) || result_.type == "void")
      return true;
    if (!tokens_.isIdentifier(first) || isExpressionKeyword(tokens_.text(first))) return false;
    return (tokens_.isIdentifier(first + 1) && !isExpressionKeyword(tokens_.text(first + 1))) ||
           (tokens_.isAny(first + 1, {")", ",", "*", "&", "&&", "["}) && isType(tokens_.text(first)));
  }

  void addUnionMembers() {
    for (TokenRange rest = tokens_.group(tokens_[at_ - 1].partner).inside(); !rest.empty();) {
      const TokenRange member{rest.begin, tokens_.find(rest, TokenKind::Semicolon)};
      rest.begin = member.end + 1;
      if (const auto declaration = parseDeclaration(tokens_, member, isType_))
        for (const Declarator &declarator : declaration->declarators)
          result_.declarators.push_back(
              {.name = declarator.name, .range = {}, .bounds = {}, .initializer = {}, .isPart = true});
    }
  }

  bool parseStructuredBinding(Declarator declarator) {
    const TokenRange names = tokens_.group(at_).inside();
    declarator.range.end = end_;
    declarator.isPart = true;
    declarator.initializer = {names.end + 1, end_};
    for (TokenIndex name = names.begin; name < names.end; name += 2) {
      declarator.name = name;
      result_.declarators.push_back(declarator);
    }
    at_ = end_;
    return true;
  }

  bool parseDeclarator() {
    Declarator declarator;
    declarator.range.begin = at_;
    takePointerOperators(declarator);
    if (is(TokenKind::LBracket) && result_.type == "auto") return parseStructuredBinding(declarator);
    if (is(TokenKind::LParen)) {
      if (!parseNestedName(declarator)) return false;
    } else if (is(TokenKind::Identifier) && !isExpressionKeyword(tokens_.text(at_))) {
      declarator.name = at_++;
    } else {
      return false;
    }
    skipAttributes();
    declarator.bounds.begin = at_;
    while (is(TokenKind::LBracket) && !tokens_.opensAttribute(at_)) at_ = tokens_.skip(at_);
    declarator.bounds.end = at_;
    skipAttributes();
    declarator.initializer.begin = at_;
    declarator.isFunction = is(TokenKind::LParen) && opensParameters();
    if (take("=") || declarator.isFunction) {
      at_ = findListComma(tokens_, {at_, end_});
    } else if (is(TokenKind::LParen) || is(TokenKind::LBrace)) {
      at_ = tokens_.skip(at_);
    }
    declarator.range.end = declarator.initializer.end = at_;
    if (!fitsPlace(declarator)) return false;
    result_.declarators.push_back(declarator);
    return true;
  }

  bool fitsPlace(const Declarator &declarator) const {
    const bool hasValue = !declarator.initializer.empty();
    const bool inParentheses = hasValue && tokens_.is(declarator.initializer.begin, "(");
    if (place_ == DeclarationPlace::Condition) return hasValue && !inParentheses;
    if (declarator.isFunction && tokens_.kind(at_ - 1) == TokenKind::RBrace) return false;
    // Asked last, since the answer may take reading other files.
    const auto isOneName = [&] { return result_.specifiers.size() == 1 && !isType(result_.type); };
    // `bReady && Fire();` is far likelier than an rvalue reference initialised in parentheses.
    if (tokens_.is(declarator.range.begin, "&&") && inParentheses) return !isOneName();
    return place_ == DeclarationPlace::Parameter || !declarator.isReference || hasValue || !isOneName();
  }

  const Tokens &tokens_;
  const IsType &isType_;
  DeclarationPlace place_;
  TokenIndex at_;
  TokenIndex end_;
  Declaration result_;
};

} // namespace

std::optional<Declaration> parseDeclaration(const Tokens &tokens, TokenRange range, const IsType &isType,
                                            DeclarationPlace place) {
  // Most statements are calls and assignments, which the second token gives away.
  if (range.size() < 2 ||
      (tokens.isIdentifier(range.begin) && tokens.isAny(range.begin + 1, {"=", ".", "->"})))
    return std::nullopt;
  return DeclarationParser(tokens, range, isType, place).parse();
}

std::optional<PlainAlias> plainAliasAt(const Tokens &tokens, TokenIndex at) {
  const bool isTypedef = tokens.is(at, "typedef");
  if (!isTypedef && !(tokens.is(at, "using") && tokens.is(at + 2, "="))) return std::nullopt;
  const TokenIndex type = at + (isTypedef ? 1 : 3);
  TokenIndex end = type;
  while ((tokens.isIdentifier(end) && !tokens.isAny(end, {"const", "typedef"})) || tokens.is(end, "::"))
    ++end;
  if (tokens.kind(end) != TokenKind::Semicolon || end < type + (isTypedef ? 2 : 1)) return std::nullopt;
  return PlainAlias{tokens.text(isTypedef ? end - 1 : at + 1),
                    tokens.spelling({type, isTypedef ? end - 1 : end})};
}

bool canBeRepeated(const Tokens &tokens, TokenRange initializer) {
  for (TokenIndex at = initializer.begin; at < initializer.end; ++at)
    if (tokens.is(at, ";") || (tokens.is(at, "]") && tokens.isAny(at + 1, {"(", "{"}))) return false;
  return initializer.size() > 1 && tokens.is(initializer.begin, "=") &&
         !tokens.is(initializer.begin + 1, "{");
}

TokenIndex skipTemplateArguments(const Tokens &tokens, TokenIndex at) {
  return endOfArguments(tokens, at, /*mayHoldConditions=*/false);
}

TokenIndex skipTemplateParameters(const Tokens &tokens, TokenRange range) {
  int depth = 0;
  TokenIndex at = range.begin;
  do {
    if (tokens.is(at, "<")) ++depth;
    if (tokens.isAny(at, {">", ">>"})) depth -= static_cast<int>(tokens[at].length);
    at = tokens.skip(at);
  } while (depth > 0 && at < range.end);
  return at;
}

TokenIndex findListComma(const Tokens &tokens, TokenRange range) {
  TokenIndex at = range.begin;
  while (at < range.end && tokens.kind(at) != TokenKind::Comma) {
    const TokenIndex after =
        tokens.is(at, "<") && tokens.isIdentifier(at - 1) ? skipTemplateArguments(tokens, at) : kNoToken;
    at = after <= range.end ? after : tokens.skip(at);
  }
  return std::min(at, range.end);
}

bool isFundamentalTypeWord(std::string_view word) {
  static constexpr std::string_view kWords[]{"int",     "unsigned", "signed",   "long",     "short",
                                             "char",    "bool",     "float",    "double",   "void",
                                             "wchar_t", "char8_t",  "char16_t", "char32_t", "auto"};
  return llvm::is_contained(kWords, word);
}

bool isReservedWord(std::string_view word) {
  static constexpr std::string_view kWords[]{
      "const",    "volatile", "static",   "extern", "constexpr", "constinit", "typedef",  "typename",
      "struct",   "class",    "union",    "enum",   "inline",    "mutable",   "register", "thread_local",
      "decltype", "alignas",  "template", "using",  "namespace", "if",        "for",      "while",
      "switch",   "try",      "catch",    "break",  "continue",  "default",   "asm"};
  return llvm::is_contained(kWords, word) || isFundamentalTypeWord(word) || isExpressionKeyword(word);
}

bool isExpressionKeyword(std::string_view word) {
  static constexpr std::string_view kWords[]{"return",      "delete",     "new",          "throw",
                                             "goto",        "sizeof",     "case",         "else",
                                             "do",          "this",       "and",          "or",
                                             "not",         "xor",        "bitand",       "bitor",
                                             "compl",       "not_eq",     "and_eq",       "or_eq",
                                             "xor_eq",      "typeid",     "co_await",     "co_yield",
                                             "co_return",   "alignof",    "noexcept",     "static_assert",
                                             "static_cast", "const_cast", "dynamic_cast", "reinterpret_cast",
                                             "true",        "false",      "nullptr",      "operator"};
  return llvm::is_contained(kWords, word);
}

} // namespace ecc::syntax

#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::syntax {
namespace {

class DeclarationParser {
public:
  DeclarationParser(const Tokens &tokens, TokenRange range)
      : tokens_(tokens), at_(range.begin), end_(range.end) {
    result_.range = range;
    if (tokens.kind(end_ - 1) == TokenKind::Semicolon) --end_;
  }

  std::optional<Declaration> parse() {
    skipAttributes();
    if (is("using") || is("namespace")) return parseAlias();
    result_.specifiers.begin = at_;
    if (!parseSpecifiers()) return std::nullopt;
    result_.specifiers.end = at_;
    if (at_ == end_) {
      result_.kind = Declaration::Kind::CompileTime;
      return result_.definesType ? std::optional(result_) : std::nullopt;
    }
    do {
      if (!parseDeclarator()) return std::nullopt;
    } while (take(","));
    return at_ == end_ ? std::optional(result_) : std::nullopt;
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
    while (at_ < end_ && (tokens_.opensAttribute(at_) || take("alignas"))) at_ = tokens_.skip(at_);
  }

  Declaration parseAlias() {
    result_.kind = Declaration::Kind::CompileTime;
    if (tokens_.is(at_ + 2, "=")) {
      result_.otherNames.push_back(at_ + 1);
    } else if (!tokens_.isAny(at_ + 1, {"namespace", "enum"})) {
      result_.otherNames.push_back(end_ - 1);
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
      result_.kind = Declaration::Kind::CompileTime;
    } else if (take("static") || take("thread_local")) {
      if (!result_.isConstexpr) result_.kind = Declaration::Kind::Static;
    } else if (tokens_.isAny(at_, {"volatile", "register", "inline", "mutable", "typename", "constinit"})) {
      ++at_;
    } else {
      return false;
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
      } else if (take("decltype")) {
        at_ = tokens_.skip(at_);
      } else if (!skipQualifiedName()) {
        return false;
      }
      addToType(begin);
    }
    return !result_.type.empty() && at_ <= end_;
  }

  bool skipQualifiedName() {
    take("::");
    do {
      if (!is(TokenKind::Identifier) || isExpressionKeyword(tokens_.text(at_))) return false;
      ++at_;
      if (is("<")) at_ = skipTemplateArguments(tokens_, at_);
    } while (take("::"));
    return at_ <= end_;
  }

  void parseElaboratedType() {
    const bool isEnum = is("enum");
    ++at_;
    const bool scoped = isEnum && (take("class") || take("struct"));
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
      } else if (!take("const") && !take("volatile")) {
        return;
      }
    }
  }

  /// `(*name)(...)` or `(&name)[...]`.
  bool parseNestedName(Declarator &declarator) {
    const TokenIndex after = tokens_.skip(at_++);
    takePointerOperators(declarator);
    declarator.name = at_;
    const bool indirect = declarator.isPointer || declarator.isReference;
    if (!indirect || !is(TokenKind::Identifier) || at_ + 2 != after || after >= end_) return false;
    at_ = tokens_.skip(after);
    // `Call(*pen)(1)` has this shape too, so ask for more evidence.
    return tokens_.opensGroup(after) && (is("=") || isFundamentalTypeWord(result_.type));
  }

  bool parseStructuredBinding(Declarator declarator) {
    const TokenRange names = tokens_.group(at_).inside();
    declarator.range.end = end_;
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
    declarator.bounds.begin = at_;
    while (is(TokenKind::LBracket)) at_ = tokens_.skip(at_);
    declarator.bounds.end = declarator.initializer.begin = at_;
    if (take("=")) {
      at_ = findListComma(tokens_, {at_, end_});
    } else if (is(TokenKind::LParen) || is(TokenKind::LBrace)) {
      at_ = tokens_.skip(at_);
    }
    declarator.range.end = declarator.initializer.end = at_;
    // `bReady && Fire();` is far likelier than an rvalue reference initialised in parentheses.
    if (tokens_.is(declarator.range.begin, "&&") && !tokens_.is(declarator.initializer.begin, "="))
      return false;
    const bool declaresFunction =
        !declarator.isPointer &&
        (result_.type == "void" ||
         tokens_.spelling({declarator.bounds.end, std::min(at_, declarator.bounds.end + 4)}) == "(void)");
    if (declaresFunction) result_.kind = Declaration::Kind::CompileTime;
    result_.declarators.push_back(declarator);
    return true;
  }

  const Tokens &tokens_;
  TokenIndex at_;
  TokenIndex end_;
  Declaration result_;
};

} // namespace

std::optional<Declaration> parseDeclaration(const Tokens &tokens, TokenRange range) {
  // Most statements are calls and assignments, which the second token gives away.
  if (range.size() < 2 ||
      (tokens.isIdentifier(range.begin) && tokens.isAny(range.begin + 1, {"=", ".", "->"})))
    return std::nullopt;
  return DeclarationParser(tokens, range).parse();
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

TokenIndex skipTemplateArguments(const Tokens &tokens, TokenIndex at) {
  // The bound keeps a long run of comparisons linear.
  constexpr int kMostSteps = 200;
  int depth = 0;
  for (int step = 0; step < kMostSteps; ++step, at = tokens.skip(at)) {
    const TokenKind kind = tokens.kind(at);
    if (kind == TokenKind::Operator) {
      if (tokens.is(at, "<")) ++depth;
      if (tokens.isAny(at, {">", ">>"})) depth -= static_cast<int>(tokens[at].length);
      if (depth <= 0) return depth == 0 ? at + 1 : kNoToken;
      if (tokens.isAny(at, {"=", "||", "?", "->", "."})) break;
      if (tokens.is(at, "&&") && !tokens.isAny(at + 1, {">", ">>", ","})) break;
    } else if (kind != TokenKind::Identifier && kind != TokenKind::Number && kind != TokenKind::Comma &&
               kind != TokenKind::Character && kind != TokenKind::LParen && kind != TokenKind::LBracket) {
      break;
    }
  }
  return kNoToken;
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

bool isExpressionKeyword(std::string_view word) {
  static constexpr std::string_view kWords[]{
      "return",    "delete", "new",    "throw",   "goto",    "sizeof", "case",     "else",
      "do",        "this",   "and",    "or",      "not",     "xor",    "bitand",   "bitor",
      "compl",     "not_eq", "and_eq", "or_eq",   "xor_eq",  "typeid", "co_await", "co_yield",
      "co_return", "true",   "false",  "nullptr", "operator"};
  return llvm::is_contained(kWords, word);
}

} // namespace ecc::syntax

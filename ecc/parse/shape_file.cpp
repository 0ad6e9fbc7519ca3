#include "lex/brackets.h"
#include "parse/shaper.h"
#include "syntax/cpp_declaration.h"
#include "syntax/declaration_bounds.h"
#include "syntax/function_signature.h"

namespace ecc {
namespace {

class FileShaper {
public:
  FileShaper(const Tokens &tokens, ParseDepth depth) : tokens_(tokens), depth_(depth) {}

  std::vector<ShapedToken> run() {
    while (at_ < tokens_.size()) declaration(tokens_.size());
    return std::move(out_);
  }

private:
  using Step = void (FileShaper::*)(TokenIndex end);

  void emit(Terminal terminal, TokenIndex end) {
    out_.push_back({terminal, {at_, end}});
    at_ = end;
  }

  void plain(TokenIndex /*end*/) {
    out_.push_back(plainTerminal(tokens_, at_));
    at_ = out_.back().range.end;
  }

  void name() {
    out_.push_back(nameTerminal(tokens_, at_));
    at_ = out_.back().range.end;
  }

  void declaration(TokenIndex close) {
    if (const TokenIndex end = endOfCppDeclaration(close); end > at_) {
      emit(Terminal::CPP_DECLARATION, end);
    } else if (keyword("namespace", Terminal::NAMESPACE)) {
      braced(&FileShaper::declaration);
    } else if (keyword("enum", Terminal::ENUM)) {
      braced(&FileShaper::plain);
    } else if (keyword("event", Terminal::EVENT)) {
      braced(&FileShaper::eventMember);
    } else if (keyword("class", Terminal::CLASS)) {
      keyword("export", Terminal::EXPORT);
      classOrTrait();
    } else if (keyword("trait", Terminal::TRAIT)) {
      classOrTrait();
    } else if (keyword("procedure", Terminal::PROCEDURE)) {
      freeProcedure(close);
    } else if (!keyword("uses", Terminal::USES)) {
      plain(close);
    }
  }

  /// An entry of the language's own `enum` starts with its value.
  bool startsCppEnum() const {
    return tokens_.is(at_, "enum") &&
           (tokens_.isAny(at_ + 1, {"class", "struct", "{", ":"}) || tokens_.is(at_ + 2, ":") ||
            (is(TokenKind::LBrace, 2) && is(TokenKind::Identifier, 3) && !is(TokenKind::String, 4)));
  }

  TokenIndex endOfCppDeclaration(TokenIndex close) const {
    const bool isForward = tokens_.isAny(at_, {"class", "namespace"}) && tokens_.isAny(at_ + 2, {";", "="});
    // Each file that includes the header would get a variable of its own from any other `static`.
    const bool isConstant = tokens_.is(at_, "static") && tokens_.isAny(at_ + 1, {"constexpr", "const"});
    if (startsCppEnum() || isForward || isConstant ||
        tokens_.isAny(at_, {"struct", "union", "using", "typedef", "template", "constexpr", "inline", "const",
                            "static_assert", "extern", "consteval"}))
      return syntax::endOfDeclaration(tokens_, {at_, close});
    // A macro such as ES_FIELDS.
    return is(TokenKind::Identifier) && is(TokenKind::LParen, 1) ? tokens_.skip(at_ + 1) : at_;
  }

  bool keyword(std::string_view word, Terminal terminal) {
    if (!tokens_.is(at_, word)) return false;
    emit(terminal, at_ + 1);
    return true;
  }

  bool is(TokenKind kind, TokenIndex ahead = 0) const { return tokens_.kind(at_ + ahead) == kind; }

  /// Shapes the head of a declaration, then the inside of its braces by repeating `step`.
  void braced(Step step) {
    while (!is(TokenKind::LBrace)) {
      if (is(TokenKind::End) || is(TokenKind::Semicolon) || startsDeclaration(tokens_, at_)) return;
      if (!keyword("public", Terminal::PUBLIC)) name();
    }
    const TokenIndex close = tokens_[at_].partner;
    emit(Terminal::LBRACE, at_ + 1);
    while (at_ < close) (this->*step)(close);
    emit(Terminal::RBRACE, at_ + 1);
  }

  void classOrTrait() {
    section_ = &FileShaper::setting;
    braced(&FileShaper::classPart);
  }

  void freeProcedure(TokenIndex close) {
    while (at_ < close && !is(TokenKind::Semicolon) && !startsDeclaration(tokens_, at_)) {
      const bool isBody = is(TokenKind::LBrace);
      procedurePart(close);
      if (isBody) return;
    }
  }

  void eventMember(TokenIndex close) {
    const TokenIndex comma = syntax::findListComma(tokens_, {at_, close});
    const TokenIndex end = tokens_.find({at_, comma}, TokenKind::Semicolon);
    if (end > at_) emit(Terminal::CODE, end);
    while (at_ < close && (is(TokenKind::Comma) || is(TokenKind::Semicolon))) plain(close);
  }

  /// `inputs`, `outputs` and `handlers` are likely names in C++, so they head a section only where something
  /// has just ended.
  bool isHeading(TokenIndex at) const {
    if (tokens_.kind(at + 1) != TokenKind::Colon) return false;
    if (!tokens_.isAny(at, {"inputs", "outputs", "handlers"})) return startsSection(tokens_, at);
    const TokenKind before = tokens_.kind(at - 1);
    if (before == TokenKind::Identifier)
      return tokens_[at].startsLine || section_ == &FileShaper::plain || section_ == &FileShaper::inputPart;
    return before != TokenKind::Operator;
  }

  void classPart(TokenIndex close) {
    if (isHeading(at_)) {
      if (keyword("inputs", Terminal::INPUTS))
        section_ = &FileShaper::inputPart;
      else if (keyword("outputs", Terminal::OUTPUTS))
        section_ = &FileShaper::plain;
      else if (keyword("handlers", Terminal::HANDLERS))
        section_ = &FileShaper::handlerPart;
      else if (keyword("properties", Terminal::PROPERTIES))
        section_ = &FileShaper::propertyPart;
      else if (keyword("components", Terminal::COMPONENTS))
        section_ = &FileShaper::componentPart;
      else if (keyword("functions", Terminal::FUNCTIONS))
        section_ = &FileShaper::function;
      else if (keyword("procedures", Terminal::PROCEDURES))
        section_ = &FileShaper::procedurePart;
      plain(close);
    } else {
      (this->*section_)(close);
    }
  }

  void setting(TokenIndex /*close*/) {
    if (!keyword("traits", Terminal::TRAITS) && !keyword("requires", Terminal::REQUIRES) &&
        !keyword("name", Terminal::NAME) && !keyword("thumbnail", Terminal::THUMBNAIL) &&
        !keyword("features", Terminal::FEATURES))
      name();
  }

  void propertyPart(TokenIndex close) {
    const Terminal before = out_.back().terminal;
    if (before == Terminal::COLON || before == Terminal::COMMA || before == Terminal::SEMICOLON ||
        before == Terminal::NUMBER)
      awaitsType_ = true;
    if (awaitsType_ && before == Terminal::COMMA && sharesType()) {
      awaitsType_ = false;
      return emit(Terminal::IDENTIFIER, at_);
    }
    if (awaitsType_ && (is(TokenKind::Identifier) || tokens_.is(at_, "::"))) {
      const bool mayHavePrefix =
          before != Terminal::ENUM && before != Terminal::FLAGS && is(TokenKind::Identifier, 1) &&
          (before == Terminal::NUMBER || is(TokenKind::Identifier, 2) || tokens_.is(at_ + 2, "::"));
      if (mayHavePrefix && (keyword("enum", Terminal::ENUM) || keyword("flags", Terminal::FLAGS))) return;
      if (mayHavePrefix && is(TokenKind::Identifier, 2) &&
          (keyword("zoneflags", Terminal::FLAGS) || keyword("zoneflags_ex", Terminal::FLAGS)))
        return;
      awaitsType_ = false;
      const bool hasId = before == Terminal::NUMBER || out_[out_.size() - 2].terminal == Terminal::NUMBER;
      emit(Terminal::IDENTIFIER, endOfType(close));
      isPlainProperty_ = !hasId && !tokens_.isAny(at_ - 1, {"*", "&"});
      return;
    }
    // `int count{3};`, as against the plain members after a last property without a default.
    if (!awaitsType_ && is(TokenKind::LBrace) &&
        (tokens_.isAny(tokens_.skip(at_), {";", ","}) || (isPlainProperty_ && !holdsMembers(at_))))
      return emit(Terminal::CODE, tokens_.skip(at_));
    if (is(TokenKind::LParen, 1) &&
        (keyword("COLOR", Terminal::COLOR) || keyword("features", Terminal::FEATURES)))
      return;
    plain(close);
    if (out_.back().terminal != Terminal::ASSIGN) return;
    const TokenIndex end = endOfDefault(close);
    if (end > at_) emit(Terminal::CODE, end);
  }

  /// Whether this is the `y` of `int x, y;`. An empty terminal then stands for its type.
  bool sharesType() const {
    return isPlainProperty_ && is(TokenKind::Identifier) &&
           (tokens_.isAny(at_ + 1, {"=", ";", ",", "[", "{"}) || is(TokenKind::String, 1));
  }

  /// A type runs up to the last word before anything that no type has.
  TokenIndex endOfType(TokenIndex close) const {
    TokenIndex lastWord = at_;
    for (TokenIndex at = at_; at < close && !isHeading(at);) {
      const TokenIndex arguments =
          tokens_.is(at, "<") ? syntax::skipTemplateArguments(tokens_, at) : kNoToken;
      const bool startsNext =
          lastWord > at_ && lastWord == at - 1 &&
          (tokens_[at].startsLine || (tokens_.isAny(at, {"COLOR", "features"}) && tokens_.is(at + 1, "(")));
      if (tokens_.isIdentifier(at) && !startsNext)
        lastWord = tokens_.is(at - 1, "::") ? lastWord : at;
      else if (arguments == kNoToken && !tokens_.isAny(at, {"::", "*", "&"}) &&
               !tokens_.is(at - 1, "decltype"))
        break;
      at = arguments == kNoToken ? tokens_.skip(at) : arguments;
    }
    return std::max(lastWord, at_ + 1);
  }

  /// A default is any expression, so it runs up to whatever can only be the rest of the class.
  TokenIndex endOfDefault(TokenIndex close) const {
    const TokenIndex comma = syntax::findListComma(tokens_, {at_, close});
    for (TokenIndex at = at_; at < comma; at = tokens_.skip(at)) {
      const TokenKind kind = tokens_.kind(at);
      const bool afterOperand = at > at_ && tokens_.kind(at - 1) != TokenKind::Operator;
      const bool nextProperty =
          kind == TokenKind::Number && tokens_.isIdentifier(at + 1) && tokens_[at].startsLine;
      const bool flags = afterOperand && tokens_.is(at, "features");
      const bool members = kind == TokenKind::LBrace && afterOperand && holdsMembers(at);
      if (kind == TokenKind::Semicolon || nextProperty || flags || members || isHeading(at)) return at;
    }
    return comma;
  }

  /// Tells the plain members after the last default from `FLOAT3D{0, 1, 0}` and from a lambda's body.
  bool holdsMembers(TokenIndex brace) const {
    const TokenIndex after = tokens_.skip(brace);
    const bool endsSection = isHeading(after) || tokens_.kind(after) == TokenKind::RBrace;
    const bool couldInitialize = tokens_.isIdentifier(brace - 1) && !tokens_[brace].startsLine;
    const TokenRange inside = tokens_.group(brace).inside();
    return endsSection && (!couldInitialize || tokens_.find(inside, TokenKind::Semicolon) < inside.end);
  }

  void componentPart(TokenIndex close) {
    const bool beforeKind = is(TokenKind::Identifier, 1) && is(TokenKind::Identifier, 2);
    if (!beforeKind || !keyword("editor", Terminal::EDITOR)) plain(close);
  }

  void function(TokenIndex close) {
    if (is(TokenKind::Directive) || is(TokenKind::Semicolon) || is(TokenKind::LBrace)) {
      plain(close);
      return;
    }
    emit(Terminal::CODE, endOfFunctionHead(close));
    if (!is(TokenKind::LBrace)) return;
    TokenIndex end = tokens_.skip(at_);
    while (tokens_.is(end, "catch") && tokens_.opensGroup(end + 1) &&
           tokens_.opensGroup(tokens_.skip(end + 1)))
      end = tokens_.skip(tokens_.skip(end + 1));
    emit(Terminal::BRACES, end);
  }

  TokenIndex endOfFunctionHead(TokenIndex close) const {
    bool afterParameters = false;
    bool inInitializerList = false;
    bool inValue = false;
    bool isOperator = false;
    TokenIndex at = at_;
    for (; at < close && tokens_.kind(at) != TokenKind::Semicolon; at = tokens_.skip(at)) {
      const TokenKind kind = tokens_.kind(at);
      if (at > at_ && isHeading(at)) break;
      if (kind == TokenKind::LBrace && afterParameters && !inValue) {
        const bool initializesMember =
            inInitializerList && (tokens_.isIdentifier(at - 1) || tokens_.is(at - 1, ">"));
        if (!initializesMember && startsFunctionBody(at)) break;
        inValue = !initializesMember && tokens_.kind(tokens_.skip(at)) == TokenKind::Comma;
      }
      isOperator = isOperator || tokens_.isAny(at, {"operator", "template"});
      inValue = inValue || (!isOperator && tokens_.is(at, "="));
      inInitializerList = inInitializerList || (afterParameters && kind == TokenKind::Colon);
      afterParameters = afterParameters || kind == TokenKind::LParen;
    }
    return at;
  }

  /// A function's head has parentheses, but so has `void (*m_pf)(int) {nullptr};` or `struct alignas(8) Box
  /// {};`.
  bool startsFunctionBody(TokenIndex brace) const {
    const bool followsRequires = tokens_.is(brace - 1, "requires") ||
                                 (tokens_.kind(brace - 1) == TokenKind::RParen &&
                                  tokens_.is(tokens_[brace - 1].partner - 1, "requires") &&
                                  tokens_.isAny(tokens_[brace - 1].partner - 2, {"requires", "&&", "||"}));
    if (followsRequires) return false;
    const bool mayBeOtherMember = tokens_.isAny(tokens_.skip(brace), {";", ","}) ||
                                  tokens_.isAny(at_, {"struct", "class", "union", "enum"});
    return !mayBeOtherMember || syntax::declaresFunction(tokens_, {at_, brace});
  }

  void inputPart(TokenIndex close) {
    if (is(TokenKind::LParen))
      at_ = shapeParameters(tokens_, at_, out_);
    else
      plain(close);
  }

  /// A head with more than a name before its parentheses has a result type.
  bool typedHead(TokenIndex close) {
    const Terminal before = out_.back().terminal;
    const bool startsHead =
        before == Terminal::PROCEDURE || out_[out_.size() - 2].terminal == Terminal::PROCEDURES ||
        before == Terminal::RBRACE || before == Terminal::BRACES || before == Terminal::SEMICOLON ||
        before == Terminal::DIRECTIVE || before == Terminal::ATTRIBUTE;
    if (!startsHead || !is(TokenKind::Identifier)) return false;
    const TokenIndex name = endOfType(close);
    if (!tokens_.isIdentifier(name) || !tokens_.is(name + 1, "(") || tokens_[name].startsLine) return false;
    emit(Terminal::CODE, name);
    plain(close);
    plain(close);
    return true;
  }

  void procedurePart(TokenIndex close) {
    if (typedHead(close)) return;
    if (is(TokenKind::LParen))
      at_ = shapeParameters(tokens_, at_, out_);
    else if (is(TokenKind::LBrace) && depth_ == ParseDepth::Everything)
      body();
    else if (out_.back().terminal == Terminal::COLON || out_.back().terminal == Terminal::SCOPE)
      partOfOverride(close);
    else
      plain(close);
  }

  /// A name with parentheses is never the target of an override. It starts the next procedure, and an empty
  /// terminal stands where the clause was left unfinished.
  void partOfOverride(TokenIndex close) {
    const bool isHeadingsColon = out_[out_.size() - 2].terminal == Terminal::PROCEDURES;
    if (!isHeadingsColon && tokens_[at_].startsLine && is(TokenKind::Identifier) && is(TokenKind::LParen, 1))
      emit(Terminal::OTHER, at_);
    plain(close);
  }

  void handlerPart(TokenIndex close) {
    if (is(TokenKind::LBrace))
      body();
    else if (is(TokenKind::LParen))
      at_ = shapeParameters(tokens_, at_, out_);
    else if (!keyword("on", Terminal::ON) && !keyword("otherwise", Terminal::OTHERWISE))
      plain(close);
  }

  void body() {
    shapeBody(tokens_, tokens_.group(at_), out_);
    at_ = tokens_.skip(at_);
  }

  const Tokens &tokens_;
  ParseDepth depth_;
  TokenIndex at_ = 0;
  Step section_ = &FileShaper::setting;
  bool awaitsType_ = false;
  /// The latest property has no id and is no pointer.
  bool isPlainProperty_ = false;
  std::vector<ShapedToken> out_;
};

Terminal plainKind(const Tokens &tokens, TokenIndex at) {
  switch (tokens.kind(at)) {
  case TokenKind::Identifier: return Terminal::IDENTIFIER;
  case TokenKind::Number: return Terminal::NUMBER;
  case TokenKind::String: return Terminal::STRING;
  case TokenKind::Character: return Terminal::CHARACTER;
  case TokenKind::LParen: return Terminal::PARENS;
  case TokenKind::LBracket: return tokens.opensAttribute(at) ? Terminal::ATTRIBUTE : Terminal::BRACKETS;
  case TokenKind::LBrace: return Terminal::BRACES;
  case TokenKind::Semicolon: return Terminal::SEMICOLON;
  case TokenKind::Comma: return Terminal::COMMA;
  case TokenKind::Colon: return Terminal::COLON;
  case TokenKind::Directive: return Terminal::DIRECTIVE;
  case TokenKind::CppBlock: return Terminal::CPP_BLOCK;
  default: break;
  }
  if (tokens.is(at, "::")) return Terminal::SCOPE;
  if (tokens.is(at, "=")) return Terminal::ASSIGN;
  return tokens.is(at, "-") ? Terminal::MINUS : Terminal::OTHER;
}

} // namespace

std::vector<ShapedToken> shapeFile(const Tokens &tokens, ParseDepth depth) {
  return FileShaper(tokens, depth).run();
}

TokenIndex shapeParameters(const Tokens &tokens, TokenIndex open, std::vector<ShapedToken> &out) {
  const TokenRange inside = tokens.group(open).inside();
  out.push_back({Terminal::LPAREN, {open, open + 1}});
  for (TokenIndex at = inside.begin; at < inside.end; at = out.back().range.end) {
    ShapedToken &token = out.emplace_back(nameTerminal(tokens, at));
    if (tokens.is(at, "&")) token.terminal = Terminal::AMPERSAND;
    if ((at == inside.begin || tokens.is(at - 1, "]")) && tokens.is(at, "const"))
      token.terminal = Terminal::CONST;
    if (inside.size() == 1 && tokens.is(at, "void")) token.terminal = Terminal::VOID;
  }
  out.push_back({Terminal::RPAREN, {inside.end, inside.end + 1}});
  return inside.end + 1;
}

ShapedToken nameTerminal(const Tokens &tokens, TokenIndex at) {
  TokenIndex end = tokens.isIdentifier(at) && !tokens.is(at, "const") ? at + 1 : at;
  while (tokens.is(end, "::") && tokens.isIdentifier(end + 1)) end += 2;
  return end == at ? plainTerminal(tokens, at) : ShapedToken{Terminal::IDENTIFIER, {at, end}};
}

ShapedToken plainTerminal(const Tokens &tokens, TokenIndex at) {
  return {plainKind(tokens, at), tokens.group(at)};
}

} // namespace ecc

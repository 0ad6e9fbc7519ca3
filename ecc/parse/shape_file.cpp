#include "lex/brackets.h"
#include "parse/shaper.h"
#include "syntax/cpp_declaration.h"
#include "syntax/function_signature.h"

namespace ecc {
namespace {

class FileShaper {
public:
  FileShaper(const Tokens &tokens, ParseDepth depth) : tokens_(tokens), depth_(depth) {}

  std::vector<ShapedToken> run() {
    while (at_ < tokens_.size()) {
      if (keyword("enum", Terminal::ENUM)) {
        braced(&FileShaper::plain);
      } else if (keyword("event", Terminal::EVENT)) {
        braced(&FileShaper::eventMember);
      } else if (keyword("class", Terminal::CLASS)) {
        keyword("export", Terminal::EXPORT);
        classOrTrait();
      } else if (keyword("trait", Terminal::TRAIT)) {
        classOrTrait();
      } else if (!keyword("uses", Terminal::USES)) {
        plain(tokens_.size());
      }
    }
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
      if (!keyword("public", Terminal::PUBLIC)) plain(tokens_.size());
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

  void setting(TokenIndex close) {
    if (!keyword("traits", Terminal::TRAITS) && !keyword("requires", Terminal::REQUIRES) &&
        !keyword("name", Terminal::NAME) && !keyword("thumbnail", Terminal::THUMBNAIL) &&
        !keyword("features", Terminal::FEATURES))
      plain(close);
  }

  void propertyPart(TokenIndex close) {
    const bool afterId = out_.back().terminal == Terminal::NUMBER;
    if (afterId && (keyword("enum", Terminal::ENUM) || keyword("flags", Terminal::FLAGS))) return;
    if (is(TokenKind::LParen, 1) &&
        (keyword("COLOR", Terminal::COLOR) || keyword("features", Terminal::FEATURES)))
      return;
    plain(close);
    if (out_.back().terminal != Terminal::ASSIGN) return;
    const TokenIndex end = endOfDefault(close);
    if (end > at_) emit(Terminal::CODE, end);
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
    const bool beforeKind = out_.back().terminal == Terminal::NUMBER && is(TokenKind::Identifier, 2);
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

  void procedurePart(TokenIndex close) {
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
  for (TokenIndex at = inside.begin; at < inside.end; at = tokens.skip(at)) {
    ShapedToken &token = out.emplace_back(plainTerminal(tokens, at));
    if (tokens.is(at, "&")) token.terminal = Terminal::AMPERSAND;
    if (at == inside.begin && tokens.is(at, "const")) token.terminal = Terminal::CONST;
    if (inside.size() == 1 && tokens.is(at, "void")) token.terminal = Terminal::VOID;
  }
  out.push_back({Terminal::RPAREN, {inside.end, inside.end + 1}});
  return inside.end + 1;
}

ShapedToken plainTerminal(const Tokens &tokens, TokenIndex at) {
  return {plainKind(tokens, at), tokens.group(at)};
}

} // namespace ecc

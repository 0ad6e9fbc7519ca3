#include "parse/shaper.h"
#include "syntax/statement_keywords.h"

#include <set>

namespace ecc {
namespace {

using syntax::StatementKind;

struct ControlKeyword {
  std::string_view word;
  Terminal terminal;
};

constexpr ControlKeyword kControlKeywords[]{
    {"if", Terminal::IF},          {"else", Terminal::ELSE},         {"while", Terminal::WHILE},
    {"do", Terminal::DO},          {"for", Terminal::FOR},           {"switch", Terminal::SWITCH},
    {"try", Terminal::TRY},        {"catch", Terminal::CATCH},       {"break", Terminal::BREAK},
    {"goto", Terminal::GOTO},      {"continue", Terminal::CONTINUE}, {"return", Terminal::RETURN},
    {"case", Terminal::CASE_LABEL}};

Terminal keywordOf(StatementKind kind) {
  switch (kind) {
  case StatementKind::Jump: return Terminal::JUMP;
  case StatementKind::Call: return Terminal::CALL;
  case StatementKind::Stop: return Terminal::STOP;
  case StatementKind::Resume: return Terminal::RESUME;
  case StatementKind::Pass: return Terminal::PASS;
  case StatementKind::On: return Terminal::ON;
  case StatementKind::Otherwise: return Terminal::OTHERWISE;
  case StatementKind::Wait: return Terminal::WAIT;
  case StatementKind::AutoWait: return Terminal::AUTOWAIT;
  case StatementKind::WaitEvent: return Terminal::WAITEVENT;
  case StatementKind::WaitUntil: return Terminal::WAITUNTIL;
  case StatementKind::Race: return Terminal::RACE;
  case StatementKind::Sync: return Terminal::SYNC;
  case StatementKind::Fork: return Terminal::BRANCH;
  case StatementKind::Defer: return Terminal::DEFER;
  default: return Terminal::AUTOCALL;
  }
}

/// Each step starts where a statement could start and ends at the next such place.
class BodyShaper {
public:
  BodyShaper(const Tokens &tokens, TokenRange body, std::vector<ShapedToken> &out)
      : tokens_(tokens), at_(body.begin), end_(body.end), out_(out) {}

  void run() {
    while (at_ < end_) step();
  }

private:
  void emit(Terminal terminal, TokenIndex end) {
    out_.push_back({terminal, {at_, end}});
    at_ = end;
  }

  bool is(TokenKind kind) const { return tokens_.kind(at_) == kind; }

  void takeIf(TokenKind kind, Terminal terminal) {
    if (is(kind)) emit(terminal, tokens_.skip(at_));
  }

  Terminal controlKeywordAt(TokenIndex at) const {
    if (tokens_.isIdentifier(at))
      for (const ControlKeyword &keyword : kControlKeywords)
        if (tokens_.is(at, keyword.word)) return keyword.terminal;
    return Terminal::OTHER;
  }

  TokenIndex skipDirectives(TokenIndex at) const {
    while (tokens_.kind(at) == TokenKind::Directive) ++at;
    return at;
  }

  void step() {
    if (is(TokenKind::LBrace)) {
      const bool ofWait = out_.size() >= 2 && out_[out_.size() - 2].terminal == Terminal::WAIT;
      inWait_.push_back(ofWait);
      emit(Terminal::LBRACE, at_ + 1);
    } else if (is(TokenKind::RBrace)) {
      inWait_.pop_back();
      emit(Terminal::RBRACE, at_ + 1);
    } else if (is(TokenKind::Directive)) {
      directive();
    } else if (is(TokenKind::Semicolon)) {
      emit(inWait_.back() ? Terminal::SEMICOLON : Terminal::SIMPLE, at_ + 1);
    } else if (tokens_.opensAttribute(at_) &&
               (tokens_.is(at_ + 2, "was") || startsNonSimpleStatement(tokens_.skip(at_)))) {
      emit(Terminal::ATTRIBUTE, tokens_.skip(at_));
    } else if (const Terminal keyword = controlKeywordAt(at_); keyword != Terminal::OTHER) {
      control(keyword, at_ + 1);
    } else if (const auto kind = syntax::entityStatementAt(tokens_, at_)) {
      entityStatement(*kind);
    } else if (is(TokenKind::Identifier) && tokens_.kind(at_ + 1) == TokenKind::Colon) {
      emit(tokens_.is(at_, "default") ? Terminal::CASE_LABEL : Terminal::LABEL, at_ + 2);
    } else {
      simpleStatement();
    }
  }

  bool startsNonSimpleStatement(TokenIndex at) const {
    return tokens_.kind(at) == TokenKind::LBrace || controlKeywordAt(at) != Terminal::OTHER ||
           syntax::entityStatementAt(tokens_, at).has_value() ||
           (tokens_.isIdentifier(at) && tokens_.kind(at + 1) == TokenKind::Colon) ||
           (tokens_.opensAttribute(at) && tokens_.is(at + 2, "was"));
  }

  void directive() {
    if (at_ >= plainDirectivesEnd_) {
      // Lines directly before `else` or `catch` stand where the grammar has no place for them.
      plainDirectivesEnd_ = skipDirectives(at_);
      const Terminal keyword = controlKeywordAt(plainDirectivesEnd_);
      if (keyword == Terminal::ELSE || keyword == Terminal::CATCH) {
        control(keyword, plainDirectivesEnd_ + 1);
        return;
      }
    }
    const DirectiveKind kind = tokens_.directiveKind(at_);
    if (kind == DirectiveKind::If && !inWait_.back() && holdsWholeStatements(at_)) {
      for (TokenIndex line = tokens_[at_].partner; line != at_; line = tokens_[line].partner)
        structured_.insert(line);
      emit(Terminal::PP_IF, at_ + 1);
    } else if (structured_.erase(at_) != 0) {
      emit(kind == DirectiveKind::Else ? Terminal::PP_ELSE : Terminal::PP_ENDIF, at_ + 1);
    } else {
      emit(Terminal::DIRECTIVE, at_ + 1);
    }
  }

  /// Whether every branch of the conditional that starts at `first` is a list of complete statements.
  bool holdsWholeStatements(TokenIndex first) const {
    TokenIndex line = first;
    while (tokens_.directiveKind(line) != DirectiveKind::Endif) {
      const TokenIndex next = tokens_[line].partner;
      if (next >= end_) return false;
      TokenIndex last = line;
      TokenIndex at = line + 1;
      for (; at < next; at = tokens_.skip(at)) {
        if (tokens_.kind(at) == TokenKind::RBrace) return false;
        if (tokens_.kind(at) != TokenKind::Directive) last = tokens_.skip(at) - 1;
      }
      const TokenKind lastKind = tokens_.kind(last);
      const bool complete = last == line || lastKind == TokenKind::Semicolon || lastKind == TokenKind::RBrace;
      if (at != next || !complete || tokens_.isAny(skipDirectives(line), {"else", "catch"})) return false;
      line = next;
    }
    return !tokens_.isAny(skipDirectives(line), {"else", "catch"});
  }

  /// The keyword's terminal starts at `at_` and its word ends at `after`.
  void control(Terminal keyword, TokenIndex after) {
    if (keyword == Terminal::CASE_LABEL) {
      caseLabel();
      return;
    }
    if (keyword == Terminal::ELSE && tokens_.is(after, "if")) {
      keyword = Terminal::ELSE_IF;
      ++after;
    }
    emit(keyword, tokens_.is(after, "constexpr") && tokens_.is(after - 1, "if") ? after + 1 : after);
    switch (keyword) {
    case Terminal::DO: openDoLoops_.push_back(inWait_.size()); [[fallthrough]];
    case Terminal::ELSE:
    case Terminal::TRY: break;
    case Terminal::RETURN:
    case Terminal::GOTO:
      if (const TokenIndex end = endOfExpression(at_); end > at_) emit(Terminal::CODE, end);
      [[fallthrough]];
    case Terminal::BREAK:
    case Terminal::CONTINUE: takeIf(TokenKind::Semicolon, Terminal::SEMICOLON); break;
    default: header(keyword);
    }
  }

  void header(Terminal keyword) {
    // `while` closes a `do` if a statement has just ended on the level where that `do` stands.
    const Terminal before = out_[out_.size() - 2].terminal;
    const bool closesDo = keyword == Terminal::WHILE && !openDoLoops_.empty() &&
                          openDoLoops_.back() == inWait_.size() &&
                          (before == Terminal::RBRACE || before == Terminal::SIMPLE ||
                           before == Terminal::SEMICOLON || before == Terminal::PP_ENDIF);
    takeIf(TokenKind::LParen, Terminal::PARENS);
    if (!closesDo) return;
    openDoLoops_.pop_back();
    takeIf(TokenKind::Semicolon, Terminal::SEMICOLON);
  }

  void caseLabel() {
    int openConditionals = 0;
    TokenIndex at = at_ + 1;
    for (; !endsExpression(at); at = tokens_.skip(at)) {
      if (tokens_.is(at, "?")) ++openConditionals;
      if (tokens_.kind(at) == TokenKind::Colon && openConditionals-- == 0) {
        emit(Terminal::CASE_LABEL, at + 1);
        return;
      }
    }
    emit(Terminal::OTHER, at);
  }

  void entityStatement(StatementKind kind) {
    emit(keywordOf(kind), at_ + 1);
    if (syntax::hasOwnStrands(kind) || kind == StatementKind::Defer) return;
    if (kind == StatementKind::Wait || kind == StatementKind::On || kind == StatementKind::Otherwise) {
      if (kind == StatementKind::Wait)
        takeIf(TokenKind::LParen, Terminal::PARENS);
      else
        at_ = shapeParameters(tokens_, at_, out_);
      takeIf(TokenKind::Colon, Terminal::COLON);
      return;
    }
    // The longest form is `autocall CBase::Name(...) EDone eDone`.
    const bool endsAtParens = kind != StatementKind::WaitEvent && kind != StatementKind::AutoCall;
    while (!endsExpression(at_) && !startsNonSimpleStatement(at_)) {
      const bool namesEvent =
          out_.back().terminal == Terminal::PARENS || out_.back().terminal == Terminal::CONST;
      out_.push_back(namesEvent ? nameTerminal(tokens_, at_) : plainTerminal(tokens_, at_));
      if (tokens_.is(at_, "const")) out_.back().terminal = Terminal::CONST;
      at_ = out_.back().range.end;
      if (endsAtParens && out_.back().terminal == Terminal::PARENS) break;
    }
    takeIf(TokenKind::Semicolon, Terminal::SEMICOLON);
  }

  bool endsExpression(TokenIndex at) const {
    return tokens_.kind(at) == TokenKind::Semicolon || tokens_.kind(at) == TokenKind::RBrace;
  }

  /// Stops early at a statement that follows without a semicolon before it.
  TokenIndex endOfExpression(TokenIndex begin) const {
    TokenIndex at = begin;
    for (; !endsExpression(at); at = tokens_.skip(at)) {
      if (controlKeywordAt(at) != Terminal::OTHER) break;
      const auto kind = at == begin ? std::nullopt : syntax::entityStatementAt(tokens_, at);
      // `INDEX stop;` declares a variable and `x = (INDEX) stop;` reads it.
      const bool couldBeVariable =
          tokens_.kind(at + 1) != TokenKind::Identifier && !tokens_.opensGroup(at + 1);
      // `Flags sync{0};` declares one too.
      if (kind && !tokens_.isAny(at - 1, {".", "->", "::"}) && !couldBeVariable && !tokens_.is(at + 1, "{"))
        break;
    }
    return at;
  }

  /// The end of `NAME(...)`, or of several, if a statement follows it.
  TokenIndex endOfMacroHead() const {
    TokenIndex at = at_;
    while (tokens_.isIdentifier(at) && tokens_.kind(at + 1) == TokenKind::LParen &&
           !startsNonSimpleStatement(at))
      at = tokens_.skip(at + 1);
    if (at == at_ && tokens_.isIdentifier(at) && tokens_.kind(at + 1) == TokenKind::LBrace) {
      // A bare macro before a block, as against `Type{value}` or `struct { ... } value`.
      const TokenRange inside = tokens_.group(at + 1).inside();
      const bool isType = tokens_.isAny(at, {"struct", "union", "class", "enum"});
      return !isType && tokens_.find(inside, TokenKind::Semicolon) < inside.end ? at + 1 : at_;
    }
    const TokenIndex next = skipDirectives(at);
    const bool isLoose = tokens_.isAny(next, {"else", "case", "catch"});
    return startsNonSimpleStatement(next) && !isLoose ? at : at_;
  }

  void simpleStatement() {
    if (const TokenIndex end = endOfMacroHead(); end > at_) {
      emit(Terminal::MACRO_HEAD, end);
      return;
    }
    const TokenIndex end = endOfExpression(at_);
    if (tokens_.kind(end) == TokenKind::Semicolon) {
      emit(Terminal::SIMPLE, end + 1);
    } else {
      emit(couldBeWholeMacro({at_, end}) ? Terminal::SIMPLE : Terminal::CODE, end);
    }
  }

  /// `Name` or `Name(...)` may expand to a statement with its own semicolon.
  bool couldBeWholeMacro(TokenRange range) const {
    return tokens_.isIdentifier(range.begin) &&
           !tokens_.isAny(range.begin, {"stop", "resume", "pass", "jump", "call", "autocall", "wait",
                                        "waitevent", "autowait", "on", "otherwise"}) &&
           (range.size() == 1 || (tokens_.kind(range.begin + 1) == TokenKind::LParen &&
                                  tokens_.skip(range.begin + 1) == range.end));
  }

  const Tokens &tokens_;
  TokenIndex at_;
  TokenIndex end_;
  std::vector<ShapedToken> &out_;
  /// For each open brace, whether it holds the handlers of a `wait`.
  std::vector<bool> inWait_;
  /// The brace depth of each `do` whose `while` is still to come.
  std::vector<std::size_t> openDoLoops_;
  /// The later lines of the conditionals that became `PP_IF`.
  std::set<TokenIndex> structured_;
  /// Directives before this token are known not to lead to an `else`.
  TokenIndex plainDirectivesEnd_ = 0;
};

} // namespace

void shapeBody(const Tokens &tokens, TokenRange body, std::vector<ShapedToken> &out) {
  BodyShaper(tokens, body, out).run();
}

} // namespace ecc

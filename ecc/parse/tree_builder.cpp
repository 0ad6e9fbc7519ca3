#include "parse/tree_builder.h"

#include "EsParser.h"
#include "parse/antlr_tokens.h"
#include "syntax/cpp_declaration.h"

namespace ecc {
namespace {

using grammar::EsParser;
using syntax::Statement;
using syntax::StatementKind;

/// Reads the children of one rule from left to right. The generated accessors search the children with
/// `dynamic_cast` on every call, which costs more than parsing does.
class Children {
public:
  explicit Children(const antlr4::ParserRuleContext &context) : context_(&context) {}

  bool done() const { return next_ == context_->children.size(); }
  /// All the tokens of the rule.
  TokenRange range() const {
    const TokenIndex begin = AntlrToken::rangeOf(context_->start).begin;
    return {begin, context_->children.empty() ? begin : AntlrToken::rangeOf(context_->stop).end};
  }

  bool at(Terminal terminal) const { return !done() && isTerminal() && peekTerminal() == terminal; }
  bool atRule(std::size_t index) const {
    return !done() && !isTerminal() && context().getRuleIndex() == index;
  }
  Terminal peekTerminal() const {
    return isTerminal() ? static_cast<Terminal>(symbol()->getType()) : Terminal::OTHER;
  }

  TokenRange takeRange() {
    const TokenRange result = AntlrToken::rangeOf(symbol());
    ++next_;
    return result;
  }
  TokenIndex take() { return takeRange().begin; }
  /// Returns `kNoToken` if something else is next.
  TokenIndex takeIf(Terminal terminal) { return at(terminal) ? take() : kNoToken; }
  bool skipIf(Terminal terminal) { return takeIf(terminal) != kNoToken; }
  void skip() { ++next_; }
  Children takeRule() {
    const Children result(context());
    ++next_;
    return result;
  }

private:
  const antlr4::tree::ParseTree &node() const { return *context_->children[next_]; }
  bool isTerminal() const {
    const antlr4::tree::ParseTree &next = node();
    // Comparing types that differ compares their names, so most rules are told by having children.
    return next.children.empty() && typeid(next) == typeid(antlr4::tree::TerminalNodeImpl);
  }
  const antlr4::Token *symbol() const {
    // The node is known to be of this very type, and the cast to `void *` finds it without a search.
    return static_cast<const antlr4::tree::TerminalNodeImpl *>(dynamic_cast<const void *>(&node()))->symbol;
  }
  const antlr4::ParserRuleContext &context() const {
    return static_cast<const antlr4::ParserRuleContext &>(node());
  }

  const antlr4::ParserRuleContext *context_;
  std::size_t next_ = 0;
};

StatementKind kindOf(Terminal first) {
  switch (first) {
  case Terminal::WHILE: return StatementKind::While;
  case Terminal::DO: return StatementKind::DoWhile;
  case Terminal::FOR: return StatementKind::For;
  case Terminal::SWITCH: return StatementKind::Switch;
  case Terminal::TRY: return StatementKind::Try;
  case Terminal::MACRO_HEAD: return StatementKind::Macro;
  case Terminal::PP_IF: return StatementKind::Conditional;
  case Terminal::BREAK: return StatementKind::Break;
  case Terminal::CONTINUE: return StatementKind::Continue;
  case Terminal::GOTO: return StatementKind::Goto;
  case Terminal::RETURN: return StatementKind::Return;
  case Terminal::JUMP: return StatementKind::Jump;
  case Terminal::CALL: return StatementKind::Call;
  case Terminal::STOP: return StatementKind::Stop;
  case Terminal::RESUME: return StatementKind::Resume;
  case Terminal::PASS: return StatementKind::Pass;
  case Terminal::WAIT: return StatementKind::Wait;
  case Terminal::AUTOWAIT: return StatementKind::AutoWait;
  case Terminal::WAITEVENT: return StatementKind::WaitEvent;
  case Terminal::AUTOCALL: return StatementKind::AutoCall;
  case Terminal::ON: return StatementKind::On;
  case Terminal::OTHERWISE: return StatementKind::Otherwise;
  case Terminal::CASE_LABEL: return StatementKind::CaseLabel;
  case Terminal::LABEL: return StatementKind::Label;
  case Terminal::DIRECTIVE: return StatementKind::Directive;
  case Terminal::ATTRIBUTE: return StatementKind::Attribute;
  default: return StatementKind::Simple;
  }
}

class TreeBuilder {
public:
  TreeBuilder(const Tokens &tokens, Diagnostics &diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {}

  syntax::File file(Children in) {
    syntax::File result;
    result.id = in.takeIf(Terminal::NUMBER);
    while (in.atRule(EsParser::RuleDeclaration)) declaration(in.takeRule(), result);
    return result;
  }

private:
  void declaration(Children in, syntax::File &file) {
    if (in.at(Terminal::CPP_BLOCK)) {
      const TokenIndex block = in.take();
      if (block == file.id + 1)
        file.prologue = block;
      else
        (file.entityClass ? file.trailingBlocks : file.blocks).push_back(block);
    } else if (in.atRule(EsParser::RuleUse)) {
      file.uses.push_back(in.range().begin + 1);
    } else if (in.atRule(EsParser::RuleEnumeration)) {
      file.enums.push_back(enumeration(in.takeRule()));
    } else if (in.atRule(EsParser::RuleEvent)) {
      file.events.push_back(event(in.takeRule()));
    } else if (in.atRule(EsParser::RuleEntityClass) && file.entityClass) {
      diagnostics_
          .report(Diag::Syntax, tokens_.span(in.range().begin),
                  "a file holds one class or trait, since they share its id")
          .note(tokens_.span(file.entityClass->name), "the first one is here");
    } else if (in.atRule(EsParser::RuleEntityClass)) {
      file.entityClass = entityClass(in.takeRule());
    }
  }

  /// Calls `read` for each remaining child that is the given rule.
  template <class Read> static void forEachRule(Children in, std::size_t rule, const Read &read) {
    while (!in.done()) {
      if (in.atRule(rule))
        read(in.takeRule());
      else
        in.skip();
    }
  }

  static syntax::Attributes attributes(Children &in) {
    syntax::Attributes result;
    while (in.at(Terminal::ATTRIBUTE)) result.push_back(in.takeRange());
    return result;
  }

  static syntax::Enum enumeration(Children in) {
    syntax::Enum result;
    in.skip();
    result.name = in.take();
    forEachRule(in, EsParser::RuleEnumerator, [&](const Children &entry) {
      const TokenRange all = entry.range();
      result.enumerators.push_back({{all.begin, all.end - 2}, all.end - 2, all.end - 1});
    });
    return result;
  }

  static syntax::Event event(Children in) {
    syntax::Event result;
    in.skip();
    result.attributes = attributes(in);
    result.name = in.take();
    while (!in.done()) {
      if (in.at(Terminal::CODE))
        result.members.push_back(in.takeRange());
      else
        in.skip();
    }
    return result;
  }

  syntax::Class entityClass(Children in) {
    syntax::Class result;
    result.isTrait = in.at(Terminal::TRAIT);
    in.skip();
    result.exported = in.skipIf(Terminal::EXPORT);
    result.attributes = attributes(in);
    result.name = in.take();
    if (in.skipIf(Terminal::COLON)) {
      in.skipIf(Terminal::PUBLIC);
      result.base = in.take();
    }
    in.skip();
    while (!in.at(Terminal::RBRACE)) {
      if (in.atRule(EsParser::RuleClassSetting))
        setting(in.takeRule(), result);
      else if (in.atRule(EsParser::RulePropertySection))
        properties(in.takeRule(), result);
      else if (in.atRule(EsParser::RuleComponentSection))
        components(in.takeRule(), result);
      else if (in.atRule(EsParser::RuleWiring))
        wiring(in.takeRule(), result);
      else
        members(in.takeRule(), result);
    }
    return result;
  }

  static void components(const Children &in, syntax::Class &result) {
    forEachRule(in, EsParser::RuleComponent, [&](Children entry) {
      result.components.push_back(
          {entry.take(), entry.skipIf(Terminal::EDITOR), entry.take(), entry.take(), entry.take()});
    });
  }

  void wiring(Children in, syntax::Class &result) {
    if (in.at(Terminal::HANDLERS)) {
      handlers(in, result);
    } else if (in.at(Terminal::INPUTS)) {
      forEachRule(in, EsParser::RuleInput, [&](Children entry) {
        const TokenIndex name = entry.take();
        if (const TokenRange parameters = entry.takeRange().inside();
            !parameters.empty() && tokens_.spelling(parameters) != "void")
          diagnostics_.report(Diag::Syntax, tokens_.span(parameters),
                              "an input takes no parameters; its body can use 'activator' and 'caller'");
        result.inputs.push_back({name, entry.takeRange()});
      });
    } else {
      while (!in.done()) {
        const bool isName = in.at(Terminal::IDENTIFIER);
        if (const TokenIndex token = in.take(); isName) result.outputs.push_back(token);
      }
    }
  }

  void handlers(Children in, syntax::Class &result) {
    statementCount_ = 0;
    syntax::Procedure section;
    section.body = start(StatementKind::Wait, in.range());
    section.name = in.take();
    while (!in.done()) part(in, section.body);
    section.statementCount = statementCount_;
    if (result.handlers)
      diagnostics_.report(Diag::Syntax, tokens_.span(section.name), "there is already a section 'handlers:'")
          .note(tokens_.span(result.handlers->name), "it is here");
    result.handlers = std::move(section);
  }

  void traitUses(Children in, syntax::Class &result) const {
    const TokenIndex keyword = in.take();
    forEachRule(in, EsParser::RuleTraitUse, [&](Children entry) {
      syntax::TraitUse use{keyword, entry.take(), {}};
      for (TokenRange rest = entry.done() ? TokenRange{} : entry.takeRange().inside(); !rest.empty();
           rest.begin = use.values.back().end + 1)
        use.values.push_back({rest.begin, syntax::findListComma(tokens_, rest)});
      result.traits.push_back(std::move(use));
    });
  }

  void setting(Children in, syntax::Class &result) {
    if (in.at(Terminal::TRAITS) || in.at(Terminal::REQUIRES)) {
      traitUses(in, result);
      return;
    }
    if (in.at(Terminal::FEATURES)) {
      const TokenRange all = in.range();
      for (TokenIndex at = all.begin + 1; at < all.end; at += 2) result.features.push_back(at);
      return;
    }
    TokenIndex &slot = in.at(Terminal::NAME) ? result.displayName : result.thumbnail;
    const TokenIndex keyword = in.take();
    if (slot != kNoToken)
      diagnostics_
          .report(Diag::DuplicateName, tokens_.span(keyword), "the class already has a {}",
                  tokens_.text(keyword))
          .note(tokens_.span(slot), "it is given here");
    slot = in.take();
  }

  void properties(Children in, syntax::Class &result) {
    while (!in.done()) {
      if (in.atRule(EsParser::RuleProperty))
        result.properties.push_back(property(in.takeRule()));
      else if (in.at(Terminal::BRACES))
        result.plainMembers = in.takeRange().inside();
      else
        in.skip();
    }
  }

  syntax::Property property(Children in) {
    syntax::Property result;
    while (!in.at(Terminal::NUMBER)) {
      const bool isAttribute = in.at(Terminal::ATTRIBUTE);
      const TokenRange group = in.takeRange();
      if (isAttribute) {
        result.attributes.push_back(group);
      } else if (group.size() == 3 && tokens_.kind(group.begin + 1) == TokenKind::String &&
                 result.condition == kNoToken) {
        result.condition = group.begin + 1;
      } else {
        diagnostics_.report(Diag::Syntax, tokens_.span(group),
                            "a property takes one condition, written [\"VER >= 107\"]");
      }
    }
    result.id = in.take();
    if (!in.at(Terminal::IDENTIFIER)) result.typePrefix = in.take();
    result.type = in.take();
    result.name = in.take();
    result.label = in.takeIf(Terminal::STRING);
    result.shortcut = in.takeIf(Terminal::CHARACTER);
    if (in.skipIf(Terminal::COLOR)) result.colour = in.takeRange().inside();
    if (in.skipIf(Terminal::ASSIGN)) result.defaultValue = in.takeRange();
    if (in.skipIf(Terminal::FEATURES)) result.flags = in.takeRange().inside();
    return result;
  }

  /// Reads `functions:` or `procedures:`.
  void members(Children in, syntax::Class &result) {
    const bool areFunctions = in.at(Terminal::FUNCTIONS);
    while (!in.done()) {
      if (in.atRule(EsParser::RuleFunction)) {
        Children parts = in.takeRule();
        const TokenRange head = parts.takeRange();
        result.functions.emplace_back(
            syntax::Function{head, parts.at(Terminal::BRACES) ? parts.takeRange() : TokenRange{}});
      } else if (in.atRule(EsParser::RuleProcedure)) {
        result.procedures.emplace_back(procedure(in.takeRule()));
      } else if (!in.at(Terminal::DIRECTIVE)) {
        in.skip();
      } else if (areFunctions) {
        result.functions.emplace_back(syntax::Directive{in.take()});
      } else {
        result.procedures.emplace_back(syntax::Directive{in.take()});
      }
    }
  }

  syntax::Procedure procedure(Children in) {
    syntax::Procedure result;
    statementCount_ = 0;
    result.attributes = attributes(in);
    result.name = in.take();
    result.parameter = eventBinding(in.takeRange().inside());
    if (in.skipIf(Terminal::COLON)) result.overridden = target(in.takeRule());
    result.body =
        in.at(Terminal::BRACES) ? start(StatementKind::Block, in.takeRange()) : block(in.takeRule());
    result.statementCount = statementCount_;
    return result;
  }

  static syntax::Target target(const Children &in) {
    const TokenRange all = in.range();
    return {all.size() > 1 ? all.begin : kNoToken, all.end - 1};
  }

  /// Nothing, `void`, `EHit` or `EHit eHit`. The variable is a constant reference whether or not that is
  /// written.
  syntax::EventBinding eventBinding(TokenRange range) {
    syntax::EventBinding result;
    TokenIndex at = range.begin;
    if (range.empty() || (range.size() == 1 && tokens_.is(at, "void"))) return result;
    if (tokens_.is(at, "const")) ++at;
    if (tokens_.isIdentifier(at)) result.type = at++;
    if (tokens_.is(at, "&")) ++at;
    if (tokens_.isIdentifier(at)) result.variable = at++;
    if (at != range.end || result.type == kNoToken)
      diagnostics_.report(Diag::Syntax, tokens_.span(range),
                          "expected one event here, as in '(EHit)' or '(EHit eHit)'");
    return result;
  }

  Statement start(StatementKind kind, TokenRange range) {
    Statement result;
    result.kind = kind;
    result.range = range;
    result.id = statementCount_++;
    result.waits = result.isWait();
    return result;
  }

  static void adopt(Statement &parent, Statement child) {
    parent.waits = parent.waits || child.waits;
    parent.children.push_back(std::move(child));
  }

  Statement block(Children in) {
    const TokenRange range = in.range();
    in.skip();
    return list(StatementKind::Block, range, in.takeRule());
  }

  Statement list(StatementKind kind, TokenRange range, Children in) {
    Statement result = start(kind, range);
    while (!in.done()) adopt(result, statement(in.takeRule()));
    return result;
  }

  Statement substatement(Children in) {
    return in.atRule(EsParser::RuleStatement) ? statement(in.takeRule())
                                              : list(StatementKind::Sequence, in.range(), in);
  }

  /// Reads a keyword, its condition if it has one, and the rule after them.
  Statement branch(Children &in) {
    Statement result = start(StatementKind::Branch, in.takeRange());
    if (in.at(Terminal::PARENS)) result.head = in.takeRange().inside();
    if (in.atRule(EsParser::RuleStatements)) {
      const Children statements = in.takeRule();
      adopt(result, list(StatementKind::Sequence, statements.range(), statements));
    } else {
      adopt(result, in.atRule(EsParser::RuleBlock) ? block(in.takeRule()) : substatement(in.takeRule()));
    }
    result.range.end = result.children.front().range.end;
    return result;
  }

  Statement branches(StatementKind kind, Children in) {
    Statement result = start(kind, in.range());
    while (!in.done() && !in.at(Terminal::PP_ENDIF)) adopt(result, branch(in));
    return result;
  }

  /// Reads a `statement`, a `marker` or a `handler`. Their parts come in so many orders that each is taken by
  /// what it is rather than by where it stands.
  Statement statement(Children in) {
    if (in.atRule(EsParser::RuleBlock)) return block(in.takeRule());
    if (in.atRule(EsParser::RuleIfChain)) return branches(StatementKind::If, in.takeRule());
    const StatementKind kind = kindOf(in.peekTerminal());
    if (kind == StatementKind::Try || kind == StatementKind::Conditional) return branches(kind, in);

    Statement result = start(kind, in.range());
    const TokenRange first = in.takeRange();
    if (kind == StatementKind::Macro) result.head = first;
    if (kind == StatementKind::Label) result.head = {first.begin, first.begin + 1};
    while (!in.done()) part(in, result);
    if (result.isHandler()) finishHandler(result);
    return result;
  }

  void part(Children &in, Statement &result) {
    if (in.at(Terminal::PARENS)) {
      result.head = in.takeRange().inside();
    } else if (in.at(Terminal::CODE)) {
      result.head = in.takeRange();
    } else if (in.at(Terminal::DIRECTIVE)) {
      adopt(result, start(StatementKind::Directive, in.takeRange()));
    } else if (in.atRule(EsParser::RuleTarget)) {
      result.target = target(in.takeRule());
    } else if (in.atRule(EsParser::RuleAwaitedEvent)) {
      result.event = eventBinding(in.takeRule().range());
    } else if (in.atRule(EsParser::RuleSubstatement)) {
      adopt(result, substatement(in.takeRule()));
    } else if (in.atRule(EsParser::RuleBlock)) {
      adopt(result, block(in.takeRule()));
    } else if (in.atRule(EsParser::RuleHandler)) {
      adopt(result, statement(in.takeRule()));
    } else {
      in.skip();
    }
  }

  void finishHandler(Statement &handler) {
    if (handler.kind == StatementKind::On && (handler.head.empty() || tokens_.is(handler.head.begin, "void")))
      diagnostics_.report(Diag::Syntax, tokens_.span(handler.range.begin),
                          "'on' needs an event; 'otherwise ()' takes any");
    handler.event = eventBinding(handler.head);
    handler.head = {};
  }

  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::uint32_t statementCount_ = 0;
};

} // namespace

syntax::File buildTree(const antlr4::ParserRuleContext &file, const Tokens &tokens,
                       Diagnostics &diagnostics) {
  return TreeBuilder(tokens, diagnostics).file(Children(file));
}

} // namespace ecc

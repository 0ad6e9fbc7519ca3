#include "parse/statement_builder.h"

#include "parse/rule_parts.h"

#include "syntax/cpp_declaration.h"
#include "syntax/statement_keywords.h"

#include <utility>

namespace ecc {

using syntax::Statement;
using syntax::StatementKind;

namespace {

StatementKind kindStartedBy(const antlr4::Token *first) {
  switch (terminalOf(first)) {
  case Terminal::WHILE: return StatementKind::While;
  case Terminal::DO: return StatementKind::DoWhile;
  case Terminal::FOR: return StatementKind::For;
  case Terminal::SWITCH: return StatementKind::Switch;
  case Terminal::MACRO_HEAD: return StatementKind::Macro;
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
  case Terminal::WAITUNTIL: return StatementKind::WaitUntil;
  case Terminal::RACE: return StatementKind::Race;
  case Terminal::SYNC: return StatementKind::Sync;
  case Terminal::BRANCH: return StatementKind::Fork;
  case Terminal::DEFER: return StatementKind::Defer;
  case Terminal::ON: return StatementKind::On;
  case Terminal::OTHERWISE: return StatementKind::Otherwise;
  case Terminal::CASE_LABEL: return StatementKind::CaseLabel;
  case Terminal::LABEL: return StatementKind::Label;
  case Terminal::DIRECTIVE: return StatementKind::Directive;
  case Terminal::ATTRIBUTE: return StatementKind::Attribute;
  default: return StatementKind::Simple;
  }
}

void adopt(Statement &parent, Statement child) {
  parent.waits = parent.waits || child.waits;
  parent.children.push_back(std::move(child));
}

} // namespace

syntax::Target buildTarget(const grammar::EsParser::TargetContext *rule) {
  if (rule == nullptr || hasFailed(*rule)) return {};
  return {.className = rule->parts.size() > 1 ? tokenOf(rule->parts.end()[-2]) : kNoToken,
          .name = tokenOf(rule->parts.back())};
}

syntax::EventBinding buildBinding(const grammar::EsParser::ParameterContext *rule) {
  if (rule == nullptr) return {};
  return {.type = nameOf(rule->type), .variable = tokenOf(rule->name)};
}

syntax::EventBinding buildBinding(const grammar::EsParser::ParameterListContext *rule) {
  return rule == nullptr ? syntax::EventBinding{} : buildBinding(rule->only);
}

Statement StatementBuilder::start(StatementKind kind, TokenRange range) {
  Statement result;
  result.kind = kind;
  result.range = range;
  result.id = statementCount_++;
  result.waits = result.isWait();
  return result;
}

Statement StatementBuilder::unfinished(const antlr4::ParserRuleContext &rule) {
  return start(StatementKind::Simple, rangeOf(rule));
}

Statement StatementBuilder::marker(const antlr4::Token *terminal) {
  Statement result = start(kindStartedBy(terminal), rangeOf(terminal));
  if (result.kind == StatementKind::Label) result.head = {result.range.begin, result.range.begin + 1};
  return result;
}

Statement StatementBuilder::block(const Parser::BlockContext &rule) {
  return rule.list == nullptr ? opaqueBlock(rangeOf(rule))
                              : list(StatementKind::Block, rangeOf(rule), *rule.list);
}

Statement StatementBuilder::list(StatementKind kind, TokenRange range,
                                 const Parser::StatementsContext &rule) {
  Statement result = start(kind, range);
  result.children.reserve(rule.markers.size() + rule.items.size());
  inSourceOrder(
      rule.markers, rule.items, [&](const antlr4::Token *terminal) { adopt(result, marker(terminal)); },
      [&](const Parser::StatementContext &item) { adopt(result, statement(item)); });
  return result;
}

Statement StatementBuilder::substatement(const Parser::SubstatementContext &rule) {
  if (hasFailed(rule)) return unfinished(rule);
  if (rule.markers.empty()) return statement(*rule.item);
  Statement result = start(StatementKind::Sequence, rangeOf(rule));
  for (const antlr4::Token *terminal : rule.markers) adopt(result, marker(terminal));
  adopt(result, statement(*rule.item));
  return result;
}

Statement StatementBuilder::statement(const Parser::StatementContext &rule) {
  if (hasFailed(rule)) return unfinished(rule);
  if (rule.braced != nullptr) return block(*rule.braced);
  if (rule.chain != nullptr) return ifChain(*rule.chain);
  if (rule.guarded != nullptr) return tryBlock(*rule.guarded);
  if (rule.alternatives != nullptr) return conditional(*rule.alternatives);

  Statement result = start(kindStartedBy(rule.start), rangeOf(rule));
  if (rule.head != nullptr) result.head = insideOf(rule.head);
  if (rule.code != nullptr) result.head = rangeOf(rule.code);
  if (rule.macro != nullptr) result.head = rangeOf(rule.macro);
  result.target = buildTarget(rule.callee);
  result.event = buildBinding(rule.awaited);
  if (rule.child != nullptr) adopt(result, substatement(*rule.child));
  if (rule.handlers != nullptr) addHandlers(result, *rule.handlers);
  if (rule.arms != nullptr) addArms(result, block(*rule.arms));
  if (result.kind == StatementKind::Simple) findAwait(result, {result.range.begin, result.range.end - 1});
  if (result.kind == StatementKind::Return || result.kind == StatementKind::While)
    findAwait(result, result.head);
  return result;
}

void StatementBuilder::addArms(Statement &parent, Statement body) {
  if (!syntax::hasArms(parent.kind)) return adopt(parent, std::move(body));
  // A label or an attribute belongs to the arm after it.
  std::vector<Statement> markers;
  for (Statement &next : body.children) {
    if (next.kind == StatementKind::Label || next.kind == StatementKind::Attribute) {
      markers.push_back(std::move(next));
    } else if (!markers.empty()) {
      Statement arm = start(StatementKind::Sequence, {markers.front().range.begin, next.range.end});
      for (Statement &marker : std::exchange(markers, {})) adopt(arm, std::move(marker));
      adopt(arm, std::move(next));
      adopt(parent, std::move(arm));
    } else if (!tokens_.is(next.range.begin, ";")) {
      adopt(parent, std::move(next));
    }
  }
}

void StatementBuilder::findAwait(Statement &holder, TokenRange code) {
  if (!tokens_.is(code.end - 1, ")")) return;
  for (TokenIndex at = code.begin; at < code.end; at = tokens_.skip(at)) {
    const bool isInPlace =
        at == code.begin ||
        (holder.kind == StatementKind::Simple
             ? tokens_.is(at - 1, "=")
             : holder.kind != StatementKind::Return && at == code.begin + 1 && tokens_.is(code.begin, "!"));
    // `int a = 1, b = await P(a);` would run `P` first.
    if (tokens_.is(at, ",") && syntax::findListComma(tokens_, code) != code.end) return;
    if (!isInPlace || syntax::endOfAwait(tokens_, at) != code.end) continue;
    Statement await = start(StatementKind::Await, {at, code.end});
    const TokenIndex name = tokens_[code.end - 1].partner - 1;
    await.head = tokens_.group(name + 1).inside();
    await.target = {.className = tokens_.is(name - 1, "::") ? name - 2 : kNoToken, .name = name};
    if (tokens_.is(name - 1, "->")) await.object = {at + 1, name - 1};
    if (await.object.empty() && nameTerminal(tokens_, at + 1).range.end != name + 1) return;
    holder.waits = true;
    holder.awaited.push_back(std::move(await));
    return;
  }
}

/// The body is read by a callback, since the branch takes its number first.
template <class Read>
void StatementBuilder::addBranch(Statement &parent, const antlr4::Token *keyword, const antlr4::Token *head,
                                 const Read &readBody) {
  Statement branch = start(StatementKind::Branch, rangeOf(keyword));
  branch.head = insideOf(head);
  if (parent.kind == StatementKind::If) findAwait(branch, branch.head);
  adopt(branch, readBody());
  branch.range.end = branch.children.front().range.end;
  adopt(parent, std::move(branch));
}

Statement StatementBuilder::ifChain(const Parser::IfChainContext &rule) {
  if (hasFailed(rule)) return unfinished(rule);
  Statement result = start(StatementKind::If, rangeOf(rule));
  for (std::size_t at = 0; at < rule.bodies.size(); ++at)
    addBranch(result, rule.keywords[at], at < rule.heads.size() ? rule.heads[at] : nullptr,
              [&] { return substatement(*rule.bodies[at]); });
  return result;
}

Statement StatementBuilder::tryBlock(const Parser::TryBlockContext &rule) {
  if (hasFailed(rule)) return unfinished(rule);
  Statement result = start(StatementKind::Try, rangeOf(rule));
  for (std::size_t at = 0; at < rule.bodies.size(); ++at)
    addBranch(result, rule.keywords[at], at > 0 ? rule.heads[at - 1] : nullptr,
              [&] { return block(*rule.bodies[at]); });
  return result;
}

Statement StatementBuilder::conditional(const Parser::ConditionalContext &rule) {
  if (hasFailed(rule)) return unfinished(rule);
  Statement result = start(StatementKind::Conditional, rangeOf(rule));
  for (std::size_t at = 0; at < rule.bodies.size(); ++at)
    addBranch(result, rule.lines[at], nullptr,
              [&] { return list(StatementKind::Sequence, rangeOf(*rule.bodies[at]), *rule.bodies[at]); });
  return result;
}

template <class Rule> void StatementBuilder::addHandlers(Statement &wait, const Rule &rule) {
  inSourceOrder(
      rule.directives, rule.handlers, [&](const antlr4::Token *terminal) { adopt(wait, marker(terminal)); },
      [&](const Parser::HandlerContext &entry) {
        if (!hasFailed(entry)) adopt(wait, handler(entry));
      });
}

Statement StatementBuilder::handler(const Parser::HandlerContext &rule) {
  Statement result = start(kindStartedBy(rule.start), rangeOf(rule));
  result.event = buildBinding(rule.parameters);
  if (result.kind == StatementKind::On && !hasFailed(*rule.parameters) &&
      (rule.parameters->only == nullptr || tokens_.is(result.event.type, "void")))
    diagnostics_.report(Diag::Syntax, tokens_.span(result.range.begin),
                        "'on' needs an event; 'otherwise ()' takes any");
  adopt(result, block(*rule.body));
  return result;
}

Statement StatementBuilder::handlerSection(const Parser::SectionContext &rule) {
  Statement result = start(StatementKind::Wait, rangeOf(rule));
  addHandlers(result, rule);
  return result;
}

} // namespace ecc

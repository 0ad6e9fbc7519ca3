#include "graph/flow.h"

namespace ecc::graph {
namespace {

using syntax::Statement;
using syntax::StatementKind;

/// The ways out of a statement, given the ways into it.
Arrival through(Arrival entry, Arrival exit) {
  return ((entry & kDirectly) != 0 ? exit : 0) |
         ((entry & kAfterWaiting) != 0 && exit != 0 ? kAfterWaiting : 0);
}

/// Adds the jumps of `part` to `whole`. Completing is left to the caller.
void addJumps(Flow &whole, const Flow &part, Arrival entry) {
  whole.breaks |= through(entry, part.breaks);
  whole.continues |= through(entry, part.continues);
  whole.stops = whole.stops || (entry != 0 && part.stops);
  whole.passes = whole.passes || (entry != 0 && part.passes);
  whole.hasEntry = whole.hasEntry || part.hasEntry;
  whole.hasDefaultLabel = whole.hasDefaultLabel || part.hasDefaultLabel;
  whole.hasCaseLabel = whole.hasCaseLabel || part.hasCaseLabel;
}

} // namespace

FlowTable::FlowTable(const syntax::Procedure &procedure, const Tokens &tokens)
    : tokens_(tokens), flows_(procedure.statementCount) {
  analyze(procedure.body);
}

const Flow &FlowTable::analyze(const Statement &statement) {
  Flow flow;
  switch (statement.kind) {
  case StatementKind::Block:
  case StatementKind::Sequence:
  case StatementKind::Branch: flow = sequence(statement); break;
  case StatementKind::If:
  case StatementKind::Try:
  case StatementKind::Conditional: flow = alternatives(statement); break;
  case StatementKind::While:
  case StatementKind::DoWhile:
  case StatementKind::For:
  case StatementKind::Macro: flow = loop(statement); break;
  case StatementKind::Switch:
  case StatementKind::On:
  case StatementKind::Otherwise:
    flow = analyze(statement.children.front());
    flow.completes |= flow.breaks;
    if (statement.kind == StatementKind::Switch && !flow.hasDefaultLabel) flow.completes |= kDirectly;
    flow.breaks = 0;
    flow.hasDefaultLabel = flow.hasCaseLabel = false;
    break;
  case StatementKind::Wait:
    for (const Statement &handler : statement.children)
      if (analyze(handler).stops) flow.completes = kAfterWaiting;
    break;
  case StatementKind::Race:
  case StatementKind::Sync: flow = arms(statement); break;
  case StatementKind::Fork:
  case StatementKind::Defer: analyze(statement.children.front()); [[fallthrough]];
  case StatementKind::WaitUntil:
  case StatementKind::Await:
  case StatementKind::AutoWait:
  case StatementKind::WaitEvent:
  case StatementKind::AutoCall: flow.completes = kAfterWaiting; break;
  case StatementKind::Break: flow.breaks = kDirectly; break;
  case StatementKind::Continue: flow.continues = kDirectly; break;
  case StatementKind::Stop: flow.stops = true; break;
  case StatementKind::Pass: flow.passes = true; break;
  case StatementKind::Goto:
  case StatementKind::Return:
  case StatementKind::Jump:
  case StatementKind::Call:
  case StatementKind::Resume: break;
  case StatementKind::Label:
  case StatementKind::CaseLabel:
    flow.hasEntry = statement.kind == StatementKind::Label;
    flow.hasCaseLabel = statement.kind == StatementKind::CaseLabel;
    flow.hasDefaultLabel = tokens_.is(statement.range.begin, "default");
    [[fallthrough]];
  case StatementKind::Directive:
  case StatementKind::Attribute: flow.completes = kDirectly; break;
  case StatementKind::Simple:
    if (!tokens_.isAny(statement.range.begin, {"throw", "ThrowF_t", "FatalError"}))
      flow.completes = kDirectly;
    break;
  }
  for (const Statement &await : statement.awaited) {
    analyze(await);
    for (Arrival *way : {&flow.completes, &flow.breaks, &flow.continues}) *way = through(kAfterWaiting, *way);
  }
  return flows_[statement.id] = flow;
}

Flow FlowTable::arms(const Statement &statement) {
  Flow flow;
  std::size_t ending = 0;
  for (const Statement &arm : statement.children) {
    const Flow &part = analyze(arm);
    flow.breaks |= through(kAfterWaiting, part.breaks);
    flow.continues |= through(kAfterWaiting, part.continues);
    ending += part.completes != 0 ? 1 : 0;
  }
  const bool ends = !statement.head.empty() || ending == statement.children.size() ||
                    (statement.kind == StatementKind::Race && ending > 0);
  flow.completes = ends ? kAfterWaiting : 0;
  return flow;
}

Flow FlowTable::sequence(const Statement &statement) {
  Flow flow;
  Arrival arrival = kDirectly;
  Arrival soFar = kDirectly;
  for (const Statement &child : statement.children) {
    const Flow &part = analyze(child);
    if (part.hasEntry) arrival |= soFar;
    // After a loose `#else` or `#endif`, what came before may not have been compiled.
    if (part.hasCaseLabel) arrival |= kDirectly;
    if (child.kind == StatementKind::Directive &&
        tokens_.directiveKind(child.range.begin) != DirectiveKind::Other &&
        tokens_.directiveKind(child.range.begin) != DirectiveKind::If)
      arrival |= soFar;
    addJumps(flow, part, arrival);
    arrival = through(arrival, part.completes);
    soFar |= arrival;
  }
  flow.completes = arrival;
  return flow;
}

Flow FlowTable::alternatives(const Statement &statement) {
  Flow flow;
  bool exhaustive = statement.kind == StatementKind::Try;
  for (const Statement &branch : statement.children) {
    const Flow &part = analyze(branch);
    addJumps(flow, part, kDirectly);
    flow.completes |= part.completes;
    if (statement.kind == StatementKind::If) exhaustive = exhaustive || isAlwaysTrue(branch.head, tokens_);
    if (statement.kind == StatementKind::Conditional)
      exhaustive = tokens_.text(branch.range.begin).ends_with("else");
  }
  if (!exhaustive) flow.completes |= kDirectly;
  return flow;
}

Flow FlowTable::loop(const Statement &statement) {
  const Flow &body = analyze(statement.children.front());
  const Arrival top = kDirectly | ((body.completes | body.continues) & kAfterWaiting);
  Flow flow;
  addJumps(flow, body, top);
  flow.completes = flow.breaks;
  if (statement.kind == StatementKind::Macro) {
    flow.completes |= kDirectly;
  } else if (const Header header = splitHeader(statement, tokens_);
             header.isRangeFor || !isAlwaysTrue(header.condition, tokens_)) {
    flow.completes |=
        statement.kind == StatementKind::DoWhile ? through(top, body.completes | body.continues) : top;
  }
  flow.breaks = flow.continues = 0;
  return flow;
}

LoopVariable loopVariableOf(const Statement &loop, const Tokens &tokens) {
  const TokenRange head = loop.head;
  const TokenIndex colon = tokens.find(head, TokenKind::Colon);
  if (colon == head.end || tokens.find(head, TokenKind::Semicolon) != head.end) return {};
  TokenIndex declarator = head.begin;
  while (tokens.skip(declarator) < colon) declarator = tokens.skip(declarator);
  if (declarator == head.begin) return {};
  LoopVariable variable;
  variable.isReference = tokens.isAny(declarator - 1, {"&", "&&"});
  variable.type = {head.begin, variable.isReference ? declarator - 1 : declarator};
  variable.isBinding = tokens.is(declarator, "[");
  if (variable.isBinding && !tokens.isAny(variable.type.end - 1, {"auto", "const"})) return {};
  for (TokenIndex at = variable.isBinding ? declarator + 1 : declarator; at < colon; at += 2) {
    if (!tokens.isIdentifier(at) || !tokens.isAny(at + 1, {",", "]", ":"})) return {};
    variable.names.push_back(at);
  }
  return variable;
}

Header splitHeader(const Statement &statement, const Tokens &tokens) {
  const TokenRange all = statement.head;
  const TokenIndex first = tokens.find(all, TokenKind::Semicolon);
  if (first == all.end) return {{}, all, {}, statement.kind == StatementKind::For};
  const TokenIndex second = tokens.find({first + 1, all.end}, TokenKind::Semicolon);
  return {{all.begin, first == all.begin ? first : first + 1},
          {first + 1, second},
          {std::min(second + 1, all.end), all.end},
          statement.kind == StatementKind::For && second == all.end};
}

bool isAlwaysTrue(TokenRange condition, const Tokens &tokens) {
  return condition.empty() || (condition.size() == 1 && tokens.isAny(condition.begin, {"TRUE", "true", "1"}));
}

} // namespace ecc::graph

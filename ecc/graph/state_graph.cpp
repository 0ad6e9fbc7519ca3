#include "graph/state_graph.h"

namespace ecc::graph {
namespace {

std::string_view nameOf(StateKind kind) {
  switch (kind) {
  case StateKind::Entry: return "entry";
  case StateKind::Waiting: return "waiting";
  case StateKind::AfterWait: return "after-wait";
  case StateKind::AfterIf: return "after-if";
  case StateKind::Else: return "else";
  case StateKind::LoopTop: return "loop-top";
  case StateKind::AfterLoop: return "after-loop";
  case StateKind::AfterSwitch: return "after-switch";
  case StateKind::StrandStart: return "strand-start";
  case StateKind::Step: return "step";
  }
  return {};
}

/// Gives an operation's line in the dump, or nothing.
struct OpDescriber {
  const Procedure &procedure;
  const Tokens &tokens;

  std::string operator()(const op::If &op) const { return "if " + tokens.spelling(op.condition); }
  std::string operator()(const op::Switch &op) const { return "switch " + tokens.spelling(op.value); }
  std::string operator()(const op::Label &op) const { return procedure.labels[op.label].name + ":"; }
  std::string operator()(const op::Goto &op) const {
    return op.label == kNone ? "" : "goto " + procedure.labels[op.label].name;
  }
  std::string operator()(const op::EnterWait &op) const {
    return "enter " + procedure.labels[procedure.states[procedure.waits[op.wait].waiting].label].name;
  }
  std::string operator()(const op::Await &op) const {
    return tokens.spelling(procedure.waits[op.wait].statement->range);
  }
  std::string operator()(const op::Handler &op) const {
    return tokens.spelling({op.handler->range.begin, op.handler->children.front().range.begin - 1});
  }
  std::string operator()(const op::Transfer &op) const {
    return tokens.spelling(procedure.transfers[op.transfer].statement->range);
  }
  std::string operator()(const op::Verdict &op) const { return tokens.spelling(op.statement->range); }
  std::string operator()(const op::FallOff & /*op*/) const { return procedure.canFallOff ? "fall off" : ""; }
  std::string operator()(const auto & /*op*/) const { return {}; }
};

} // namespace

std::string methodName(const Procedure &procedure, StateId state) {
  if (state == 0) return std::string(procedure.declaration->name);
  return fmt::format("H0x{:08x}_{}_{:02}", procedure.states[state].number, procedure.declaration->name,
                     state);
}

std::string dump(const ClassGraph &graph, const Tokens &tokens) {
  std::string text;
  for (const Procedure &procedure : graph) {
    text += fmt::format("procedure {}\n", procedure.declaration->name);
    for (const State &state : procedure.states)
      text +=
          fmt::format("  state 0x{:08x} {} line {} at {}\n", state.number, nameOf(state.kind),
                      tokens.line(state.statement != nullptr ? state.statement->range.begin : state.position),
                      procedure.labels[state.label].name);
    for (const Local &local : procedure.locals)
      if (local.storage != Storage::Block)
        text += fmt::format("  {} {} {}{}\n", local.storage == Storage::Kept ? "keeps" : "holds", local.type,
                            local.name, tokens.spelling(local.declarator.bounds));
    for (const Block &block : procedure.blocks) {
      text += fmt::format("  block {}\n", procedure.labels[block.label].name);
      for (const Op &op : block.ops)
        if (const std::string line = std::visit(OpDescriber{procedure, tokens}, op); !line.empty())
          text += fmt::format("    {}\n", line);
    }
  }
  return text;
}

} // namespace ecc::graph

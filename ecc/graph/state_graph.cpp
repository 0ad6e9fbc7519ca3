#include "graph/state_graph.h"

#include <array>

namespace ecc::graph {
namespace {

constexpr std::array kStateKindNames{"entry", "waiting",  "after-wait", "after-if",
                                     "else",  "loop-top", "after-loop", "after-switch"};

std::string describe(const Op &op, const Procedure &procedure, const Tokens &tokens) {
  switch (op.kind) {
  case OpKind::If: return fmt::format("if {}", tokens.spelling(op.range));
  case OpKind::Switch: return fmt::format("switch {}", tokens.spelling(op.range));
  case OpKind::Label: return procedure.labels[op.index].name + ":";
  case OpKind::Goto: return op.index == kNone ? "" : "goto " + procedure.labels[op.index].name;
  case OpKind::EnterWait:
    return "enter " + procedure.labels[procedure.states[procedure.waits[op.index].waiting].label].name;
  case OpKind::Await: return tokens.spelling(procedure.waits[op.index].statement->range);
  case OpKind::Handler:
    return tokens.spelling({op.statement->range.begin, op.statement->children.front().range.begin - 1});
  case OpKind::Action: return tokens.spelling(op.statement->range);
  case OpKind::FallOff: return procedure.canFallOff ? "fall off" : "";
  default: return {};
  }
}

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
          fmt::format("  state 0x{:08x} {} line {} at {}\n", state.number,
                      kStateKindNames[static_cast<std::size_t>(state.kind)],
                      tokens.line(state.statement != nullptr ? state.statement->range.begin : state.position),
                      procedure.labels[state.label].name);
    for (const Local &local : procedure.locals)
      if (local.kept)
        text += fmt::format("  keeps {} {}{}\n", local.type, local.name,
                            tokens.spelling(local.declarator.bounds));
    for (const Block &block : procedure.blocks) {
      text += fmt::format("  block {}\n", procedure.labels[block.label].name);
      for (const Op &op : block.ops)
        if (const std::string line = describe(op, procedure, tokens); !line.empty())
          text += fmt::format("    {}\n", line);
    }
  }
  return text;
}

} // namespace ecc::graph

#include "graph/build_graph.h"

#include "graph/flow_warnings.h"
#include "graph/lower.h"
#include "graph/lowering_memo.h"
#include "graph/numbers.h"
#include "graph/placement.h"

namespace ecc::graph {
namespace {

/// The classic compiler sends a stray `stop` to the after-state of the latest wait in the text of the file.
void aimStrayStops(ClassGraph &graph) {
  std::map<TokenIndex, StateRef> afterStates;
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    for (const Wait &wait : graph[index].waits)
      afterStates[wait.statement->range.begin] = {index, wait.after};
    for (auto &[stop, target] : graph[index].strayStops)
      if (const auto next = afterStates.upper_bound(stop->range.begin); next != afterStates.begin())
        target = std::prev(next)->second;
  }
}

} // namespace

ClassGraph buildGraph(const model::Surroundings &surroundings, Diagnostics &diagnostics, LoweringMemo *memo) {
  constexpr std::size_t kNumbersPerFile = 65536;
  const model::Module &module = surroundings.module();
  ClassGraph graph;
  std::vector<FlowTable> flows;
  if (module.entityClass) {
    model::MacroExpander expander(module.tokens, surroundings.cpp().names);
    const auto add = [&](const model::Procedure &procedure, Diagnostics &found) {
      if (!checkPlacement(procedure, surroundings, found)) return false;
      flows.emplace_back(*procedure.syntax, module.tokens);
      graph.push_back(lower(procedure, flows.back(), surroundings, expander, found));
      return true;
    };
    const auto addWithMemo = [&](const model::Procedure &procedure) {
      if (std::optional<Procedure> known = memo->recall(procedure)) {
        flows.emplace_back(*procedure.syntax, module.tokens);
        graph.push_back(std::move(*known));
        return true;
      }
      Diagnostics found(diagnostics.policy());
      const bool isAdded = add(procedure, found);
      if (isAdded && found.sorted().empty()) memo->remember(graph.back());
      diagnostics.absorb(found);
      return isAdded;
    };
    if (memo != nullptr) memo->startClass(surroundings);
    for (const model::Procedure &procedure : module.entityClass->procedures)
      if (memo != nullptr ? addWithMemo(procedure) : add(procedure, diagnostics))
        checkTransfers(graph.back(), surroundings, diagnostics);
  }
  // Events and states share one counter of 16 bits.
  const std::size_t numbers = assignNumbers(graph, surroundings, diagnostics);
  // The native target never uses the numbers of states.
  if (module.tree.id != kNoToken &&
      (surroundings.settings().target == Target::Se1 ? numbers : module.events.size()) > kNumbersPerFile)
    diagnostics.report(
        Diag::IdOverflow, module.tokens.span(module.tree.id),
        "the file takes {} event and state numbers, so those past {} are also numbers of file id {}", numbers,
        kNumbersPerFile, module.id + 1);
  aimStrayStops(graph);
  checkFlow(graph, flows, surroundings, diagnostics);
  return graph;
}

} // namespace ecc::graph

#include "analysis/analysis.h"

#include "graph/build_graph.h"
#include "graph/trait_handlers.h"
#include "model/checks.h"

namespace ecc {

Analysis::Analysis(model::Workspace &workspace, const model::Module &module, Diagnostics &diagnostics)
    : surroundings(workspace, module, diagnostics), graph(graph::buildGraph(surroundings, diagnostics)) {
  if (!module.entityClass) return;
  model::checkInheritance(surroundings, diagnostics);
  model::checkInheritedIds(surroundings, diagnostics);
  model::checkTraits(surroundings, diagnostics);
  graph::checkTraitHandlers(surroundings, diagnostics);
  model::checkDeterminism(module, diagnostics);
}

std::vector<emit::OutputFile> Analysis::generate(const emit::Naming &naming) const {
  const emit::Unit unit{surroundings, graph, naming};
  return surroundings.settings().target == Target::Se1 ? emit::emitSe1(unit) : emit::emitNative(unit);
}

} // namespace ecc

#include "analysis/analysis.h"

#include "graph/build_graph.h"
#include "graph/trait_handlers.h"
#include "model/checks.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc {

ClassAnalysis::ClassAnalysis(model::Workspace &workspace, const model::Module &module,
                             Diagnostics &diagnostics, graph::LoweringMemo *memo)
    : surroundings(workspace, module, diagnostics),
      graph(graph::buildGraph(surroundings, diagnostics, memo)) {
  if (!module.entityClass) return;
  model::checkInheritance(surroundings, diagnostics);
  model::checkInheritedIds(surroundings, diagnostics);
  model::checkTraits(surroundings, diagnostics);
  graph::checkTraitHandlers(surroundings, diagnostics);
  model::checkDeterminism(module, diagnostics);
  model::checkPrecaching(surroundings, diagnostics);
}

Analysis::Analysis(model::Workspace &workspace, const model::Module &module, Diagnostics &diagnostics,
                   graph::LoweringMemo *memo) {
  if (memo != nullptr) memo->startFile();
  for (const model::Module *part : module.parts()) parts.emplace_back(workspace, *part, diagnostics, memo);
}

std::vector<emit::OutputFile> Analysis::generate(const emit::Naming &naming) const {
  std::vector<emit::Unit> units;
  units.reserve(parts.size());
  for (const ClassAnalysis &part : parts) units.push_back({part.surroundings, part.graph, naming});
  return units.back().settings().target == Target::Se1 ? emit::emitSe1(units.back())
                                                       : emit::emitNative(units);
}

std::vector<std::string> Analysis::filesRead() const {
  std::vector<std::string> paths;
  for (const ClassAnalysis &part : parts) {
    llvm::append_range(paths, part.surroundings.headersRead());
    for (const model::Module *used : part.surroundings.reachable()) paths.push_back(used->path());
  }
  return paths;
}

} // namespace ecc

#pragma once

#include "emit/emit.h"
#include "graph/state_graph.h"
#include "model/surroundings.h"

namespace ecc {

/// Everything that is known about one parsed file once all its checks have run.
struct Analysis {
  Analysis(model::Workspace &workspace, const model::Module &module, Diagnostics &diagnostics);

  /// The target's files. Only for an analysis without errors.
  std::vector<emit::OutputFile> generate(const emit::Naming &naming) const;

  model::Surroundings surroundings;
  graph::ClassGraph graph;
};

} // namespace ecc

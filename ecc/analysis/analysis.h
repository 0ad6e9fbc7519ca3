#pragma once

#include "emit/emit.h"
#include "graph/lowering_memo.h"
#include "graph/state_graph.h"
#include "model/surroundings.h"

#include <deque>

namespace ecc {

/// Everything that is known about one class, or about a file without any, once all its checks have run.
struct ClassAnalysis {
  ClassAnalysis(model::Workspace &workspace, const model::Module &module, Diagnostics &diagnostics,
                graph::LoweringMemo *memo = nullptr);

  model::Surroundings surroundings;
  graph::ClassGraph graph;
};

/// The same for a whole parsed file.
struct Analysis {
  /// With a memo, it is good only for its diagnostics.
  Analysis(model::Workspace &workspace, const model::Module &module, Diagnostics &diagnostics,
           graph::LoweringMemo *memo = nullptr);

  /// The target's files. Only for an analysis without errors.
  std::vector<emit::OutputFile> generate(const emit::Naming &naming) const;
  /// The paths of the other scripts and of the headers that the result depends on.
  std::vector<std::string> filesRead() const;

  /// One for each of `Module::parts`.
  std::deque<ClassAnalysis> parts;
};

} // namespace ecc

#pragma once

#include "graph/state_graph.h"
#include "model/surroundings.h"

namespace ecc::graph {

class LoweringMemo;

/// Checks, lowers and numbers the procedures of the file's class. After an error the result is incomplete.
ClassGraph buildGraph(const model::Surroundings &surroundings, Diagnostics &diagnostics,
                      LoweringMemo *memo = nullptr);

} // namespace ecc::graph

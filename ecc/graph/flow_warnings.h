#pragma once

#include "graph/flow.h"
#include "graph/state_graph.h"
#include "model/surroundings.h"

#include <vector>

namespace ecc::graph {

/// Reports control flow that is legal and almost surely a mistake. `flows` runs parallel to `graph`.
void checkFlow(const ClassGraph &graph, const std::vector<FlowTable> &flows,
               const model::Surroundings &surroundings, Diagnostics &diagnostics);

/// Checks the target of each jump and call, and the event that it is given.
void checkTransfers(const Procedure &procedure, const model::Surroundings &surroundings,
                    Diagnostics &diagnostics);

} // namespace ecc::graph

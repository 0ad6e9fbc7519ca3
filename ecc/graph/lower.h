#pragma once

#include "graph/flow.h"
#include "graph/state_graph.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// Cuts a procedure into blocks and lists its states in the classic order, still without numbers. The
/// procedure must have passed `checkPlacement`.
Procedure lower(const model::Procedure &procedure, const FlowTable &flows,
                const model::Surroundings &surroundings, Diagnostics &diagnostics);

} // namespace ecc::graph

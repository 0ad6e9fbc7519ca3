#pragma once

#include "graph/flow.h"
#include "graph/state_graph.h"
#include "model/macro_expansion.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// Cuts a procedure into blocks, decides where its locals live, and lists its states in the classic order,
/// still without numbers. The procedure must have passed `checkPlacement`.
Procedure lower(const model::Procedure &procedure, const FlowTable &flows,
                const model::Surroundings &surroundings, model::MacroExpander &expander,
                Diagnostics &diagnostics);

} // namespace ecc::graph

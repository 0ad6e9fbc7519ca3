#pragma once

#include "graph/state_graph.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// Blocks do not follow the order of the text. This reports each macro that a procedure defines or undefines
/// and that would then mean something else at one of its uses.
void checkMacroOrder(const Procedure &procedure, const model::Surroundings &surroundings,
                     Diagnostics &diagnostics);

} // namespace ecc::graph

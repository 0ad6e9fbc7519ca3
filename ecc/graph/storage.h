#pragma once

#include "graph/cuts.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// Decides which variables and events live in the frame. Reports those that would have to and cannot, and
/// what may go wrong where one ends at a wait.
void decideStorage(Procedure &procedure, const NameUsage &usage, const Cuts &cuts,
                   const model::Surroundings &surroundings, Diagnostics &diagnostics);

/// Reports that a name which is used after a wait cannot be, for `reason`.
void reportLost(Procedure &procedure, LocalId id, TokenIndex use, std::string_view reason,
                const model::Surroundings &surroundings, Diagnostics &diagnostics);

} // namespace ecc::graph

#pragma once

#include "graph/scopes.h"

namespace ecc::graph {

/// Decides how each name that is used outside its block gets there: kept in the frame, repeated or hoisted.
/// Reports those that cannot.
void decideStorage(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                   Diagnostics &diagnostics);

} // namespace ecc::graph

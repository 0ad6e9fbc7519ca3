#pragma once

#include "graph/name_usage.h"
#include "graph/state_graph.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// Decides how later blocks see a static, a constant, an alias or a type that could not be left in its scope,
/// because a local of its block was still in use. Reports those that they cannot. Storage must be decided
/// first.
void decideVisibility(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                      Diagnostics &diagnostics);

} // namespace ecc::graph

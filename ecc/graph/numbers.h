#pragma once

#include "graph/state_graph.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// Numbers the states as the classic compiler does, after the file's events. Those that `Settings::shipped`
/// has keep their numbers, and the others get numbers that no release has taken. Returns how many of the
/// file's are taken then.
std::uint32_t assignNumbers(ClassGraph &graph, const model::Surroundings &surroundings,
                            Diagnostics &diagnostics);

} // namespace ecc::graph

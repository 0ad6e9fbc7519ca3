#pragma once

#include "graph/state_graph.h"
#include "model/release.h"

namespace ecc::graph {

/// Numbers the states as the classic compiler does, after the file's events. Those that `Settings::shipped`
/// has keep their numbers, and the others get numbers that no release has taken. Returns how many of the
/// file's are taken then.
std::uint32_t assignNumbers(ClassGraph &graph, const model::Module &module, const Settings &settings,
                            Diagnostics &diagnostics);

/// How to say which state a shipped one has become.
std::string adviceForLostState(const release::Procedure &shipped, std::size_t state);

} // namespace ecc::graph

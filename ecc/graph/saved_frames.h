#pragma once

#include "graph/state_graph.h"

/// Where a frame can be when a world is saved, and which of its locals matter there.
namespace ecc::graph {

/// For each state, whether the procedure's own code can leave a frame there.
std::vector<bool> restingStates(const Procedure &procedure);

/// The first token at which a kept local has a value.
TokenIndex scopeBegin(const Local &local, const Tokens &tokens);

/// The kept locals that a save holds for a frame in this state.
std::vector<LocalId> savedLocals(const Procedure &procedure, StateId state, const Tokens &tokens);

/// For each kept local, a position such that no state there or later leads to a use of its value. A save that
/// lacks the local can still be resumed at those.
std::vector<TokenIndex> neededUntil(const Procedure &procedure);

} // namespace ecc::graph

#pragma once

#include "graph/state_graph.h"
#include <es/detail/outline.h>

namespace ecc::graph {

using es::detail::Outline;
using es::detail::StateKey;

/// What saves know a procedure's states by, in the order of `procedure.states`. Shipped saves hold the
/// results, so the same source must give the same outline in every version of ecc.
Outline outlineOf(const Procedure &procedure, const model::Module &module);

} // namespace ecc::graph

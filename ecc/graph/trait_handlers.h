#pragma once

#include "model/surroundings.h"

namespace ecc::graph {

/// Checks the statements in a trait's `handlers:`, if there is such a section. They have no states.
void checkTraitHandlers(const model::Surroundings &surroundings, Diagnostics &diagnostics);

} // namespace ecc::graph

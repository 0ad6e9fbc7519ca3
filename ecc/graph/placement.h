#pragma once

#include "model/surroundings.h"

namespace ecc::graph {

/// Reports each .es statement that stands where it cannot work. Returns whether the procedure can be lowered.
bool checkPlacement(const model::Procedure &procedure, const model::Surroundings &surroundings,
                    Diagnostics &diagnostics);

} // namespace ecc::graph

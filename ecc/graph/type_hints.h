#pragma once

#include "graph/name_usage.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// What ecc knows of a type from outside the procedure, spelled as in `syntax::Declaration::type`.
TypeHint hintOfType(std::string_view type, const model::Surroundings &surroundings);

/// Whether a name from outside the procedure is known to be a type.
bool isKnownType(std::string_view name, const model::Surroundings &surroundings);

} // namespace ecc::graph

#pragma once

#include "model/surroundings.h"

namespace ecc::model {

/// The tokens of a function's head that need `Class::` before them in its definition outside the class: its
/// name, and the class's own types and members in its result type.
std::vector<TokenIndex> namesToQualify(const Surroundings &surroundings,
                                       const syntax::FunctionSignature &signature);

} // namespace ecc::model

#pragma once

#include "emit/class_parts.h"

namespace ecc::emit {

/// All that a file's header has besides its classes: enums, events, C++ declarations, and what makes those
/// values.
void declareTypes(const Unit &unit, Writer &out);

} // namespace ecc::emit

// What a built program's saves depend on, for `ecc compat`. docs/values.md shows how to make that a test.
#pragma once

#include <es/world.h>

#include <string>

namespace es {

/// JSON in the form of `ecc schema`, for all that the world knows. It has only what `ecc compat` reads, and
/// each type is what the C++ compiler found rather than what the script spelled.
std::string schema(const World &world);

} // namespace es

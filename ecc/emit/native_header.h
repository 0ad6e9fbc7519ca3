#pragma once

#include "emit/class_parts.h"

namespace ecc::emit {

/// There is a unit for each of `Module::parts`.
OutputFile nativeHeader(std::span<const Unit> units);

/// What the .cpp includes and declares before the script's first C++ block, and before its own header.
void startNativeImplementation(std::span<const Unit> units, Writer &out);

/// `#define` lines for the numbers of the procedures.
void defineStateNames(const Unit &unit, Writer &out);

} // namespace ecc::emit

#pragma once

#include "emit/class_parts.h"

namespace ecc::emit {

/// There is a unit for each of `Module::parts`.
std::string nativeHeader(std::span<const Unit> units);

/// The headers of the runtime's libraries that the file needs, either in its header or only in its .cpp.
void includeLibraries(std::span<const Unit> units, bool inHeader, Writer &out);

} // namespace ecc::emit

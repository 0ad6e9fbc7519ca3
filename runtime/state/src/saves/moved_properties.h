#pragma once

#include "encoding/value_reader.h"

namespace es::detail {

/// Lets the saved values that have no place in their own class or trait go to the properties of the same
/// entity that the save has no value for, where exactly one of those has or had the name.
void follow_moved_properties(std::span<SavedProperties> lists);

} // namespace es::detail

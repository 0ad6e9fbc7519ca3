// The checks of version 1 demos, which are a world's state fields as edits of earlier ones.
#pragma once

#include <es/checksum.h>

namespace es::sync::detail {

using Fields = std::vector<StateField>;

/// The result has no owners, since each entity's `class` field says the same. Throws `Malformed`.
Fields apply_changes(Fields before, std::string_view changes);

/// `es::first_difference`, for an `expected` that came from `apply_changes`.
std::optional<StateDifference> find_difference(const Fields &expected, Fields actual);

} // namespace es::sync::detail

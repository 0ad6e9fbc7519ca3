// Whether the new code could have given a kept local the value that a save has for it.
#pragma once

#include "local_matching.h"

#include <es/detail/patch.h>

namespace es::detail {

struct LocalChange {
  /// Its initial value is the only one that it can have now.
  bool takes_initial_value = false;
  /// Why the saved value may be one that the new code never gives it, or nothing. Completes "P rests at W,
  /// and ...".
  std::string remark{};
};

/// For a local `now` at `state` that continues the local `old` at `saved_state`.
LocalChange change_of(const NamedLocal &old, std::size_t saved_state, const NamedLocal &now,
                      std::size_t state);

/// Whether `now` and `old` are parameters, and `caller` gives the one another argument than `saved_caller`
/// gave the other.
bool has_other_argument(const NamedLocal &old, const SavedFrame &saved_caller, const NamedLocal &now,
                        const PlannedFrame &caller);

} // namespace es::detail

#pragma once

#include <es/detail/patch.h>

namespace es::detail {

/// What the newest frame of a strand needs so that its wait is as the new code would have left it.
struct WaitEntry {
  StrandPlan::Entry entry = StrandPlan::Entry::Nothing;
  bool cancels_timer = false;
  /// For the report, or empty. It completes "P rests at W, and ...".
  std::string remark{};
};

/// `key` is the saved one with the present names of its events and callee. Both states are waiting ones.
WaitEntry entry_for(const SavedFrame &saved, const StateKey &key, bool has_timer,
                    const ProcedureModel &procedure, std::size_t state);

/// Remarks on the handlers of a wait that does not begin again, where their events have come already.
std::vector<std::string> missed_handlers(const SavedFrame &saved, bool has_timer, const PlannedFrame &frame);

/// Whether entering the wait takes more than offering it `EBegin`.
bool needs_entry_code(const ProcedureModel &procedure, std::size_t state);

} // namespace es::detail

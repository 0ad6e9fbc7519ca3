#include "wait_entry.h"

namespace es::detail {
namespace {

using Entry = StrandPlan::Entry;

bool has_arms(const StateKey &key) { return key.kind == "race" || key.kind == "sync"; }
bool is_delay(const StateKey &key) { return key.kind == "autowait" || key.kind == "waituntil"; }
bool names(const StateKey &key, const char *event) { return std::ranges::count(key.events, event) > 0; }

/// Why a wait has to begin anew, or nothing.
std::string reason_to_begin(const StateKey &old, const StateFacts *before, const StateKey &key,
                            const StateFacts &now) {
  if (has_arms(key)) return has_arms(old) ? "" : "that is a " + key.kind + " now, whose arms start";
  const bool was_of_other = before != nullptr && before->awaits_other;
  if (!key.callee.empty()) {
    // An await within the entity never rests without its callee.
    const bool is_same_call =
        old.kind == key.kind && old.callee == key.callee &&
        (key.kind == "autocall" || (now.awaits_other && (was_of_other || before == nullptr)));
    return is_same_call ? "" : "that is a call of " + key.callee + " now, which is made";
  }
  if (has_arms(old) || was_of_other) return "that is another kind of wait now, which begins";
  if (now.begin_actions == 0) return "";
  // Without facts: the handler is new, or the wait would have had to see its callee return.
  const bool did_not_act = before != nullptr
                               ? (now.begin_actions & ~before->begin_actions) != 0
                               : old.kind != "wait" || (!names(old, "*") && !names(old, "EBegin")) ||
                                     (names(key, "EReturn") && !names(old, "EReturn"));
  return did_not_act ? "that acts on EBegin now, so it begins again" : "";
}

} // namespace

WaitEntry entry_for(const SavedFrame &saved, const StateKey &key, bool has_timer,
                    const ProcedureModel &procedure, std::size_t state) {
  const StateKey &present = procedure.outline.states[state];
  const StateFacts *before = saved.procedure->facts_at(saved.state);
  const StateFacts *now = procedure.facts_at(state);
  const bool has_same_text =
      saved.procedure->outline.statements[key.place] == procedure.outline.statements[present.place];
  if (now == nullptr || (has_same_text && key.kind != "await")) return {};
  if (const std::string reason = reason_to_begin(key, before, present, *now); !reason.empty())
    return {Entry::Begin, /*cancels_timer=*/true, reason};
  if (key.kind == "sync" && present.kind == "race")
    return {.remark = "that is a race now, which an arm that had ended does not win"};

  // The timer of a `waituntil` only tells when it next tests its condition.
  if (now->is_timed && has_timer && (key.kind == "waituntil") != (present.kind == "waituntil"))
    return {Entry::SetTimer, /*cancels_timer=*/true, "that needs another timer now, which is set"};

  const bool was_timed = before != nullptr ? before->is_timed : is_delay(key);
  const bool heeds_timer_now = now->ends_on_timer || (names(present, "ETimer") && !names(key, "ETimer"));
  if (now->is_timed && !has_timer && (!was_timed || heeds_timer_now) &&
      (before != nullptr || !names(key, "ETimer") || now->ends_on_timer))
    return {.entry = Entry::SetTimer, .remark = "that needs a timer now, which is set"};
  if (!now->is_timed && has_timer) {
    const bool sets_its_own = procedure.summary && procedure.summary->sets_timer;
    if (was_timed ||
        (before == nullptr && !sets_its_own && !names(present, "ETimer") && names(key, "ETimer")))
      return {.cancels_timer = true};
    if (before == nullptr && !sets_its_own && present.callee.empty())
      return {.remark = "that has no timeout now, but its timer runs on"};
  }
  if (before == nullptr && now->begin_actions != 0)
    return {.remark = "what that does on EBegin may have changed, but is not done again"};
  return {};
}

std::vector<std::string> missed_handlers(const SavedFrame &saved, bool has_timer, const PlannedFrame &frame) {
  const ProcedureModel &procedure = *frame.procedure;
  const StateFacts *before = saved.procedure->facts_at(saved.state);
  const StateFacts *now = procedure.facts_at(frame.state);
  std::vector<std::string> remarks;
  if (before == nullptr || now == nullptr || !saved.key().is_waiting() ||
      procedure.outline.states[frame.state].kind != "wait")
    return remarks;
  if (now->begin_handler != before->begin_handler)
    remarks.emplace_back("what that does on EBegin has changed, but is not done again");
  const bool expects_timer = now->is_timed || (procedure.summary && procedure.summary->sets_timer);
  if (expects_timer && !has_timer && now->timer_handler != 0 && now->timer_handler != before->timer_handler)
    remarks.emplace_back("what that does on ETimer has changed, but no timer is running any more");
  return remarks;
}

bool needs_entry_code(const ProcedureModel &procedure, std::size_t state) {
  const StateKey &key = procedure.outline.states[state];
  return key.kind == "await" || has_arms(key) || procedure.facts_at(state)->is_timed;
}

} // namespace es::detail

#include "local_changes.h"

namespace es::detail {
namespace {

/// Whether the statement at `place` is the head of a loop around the state.
bool heads_loop_around(const Outline &outline, std::uint32_t place, const StateKey &state) {
  const auto is_loop = [](const StateKey &key) { return key.kind == "loop"; };
  const auto loop = std::ranges::find_if(
      outline.states, [&](const StateKey &key) { return is_loop(key) && key.place == place; });
  return loop != outline.states.end() && place < state.place &&
         state.nesting.starts_with(loop->nesting + (loop->nesting.empty() ? "loop" : "/loop")) &&
         std::ranges::none_of(
             outline.states,
             [&](const StateKey &later) {
               return is_loop(later) && later.nesting == loop->nesting && later.place > place &&
                      later.place < state.place;
             });
}

/// Where the heads of the loops around a state name the local, which has facts.
std::vector<LocalFacts::Use> uses_in_loop_heads(const NamedLocal &local, std::size_t state) {
  const Outline &outline = local.procedure->outline;
  std::vector<LocalFacts::Use> uses = local.facts->uses;
  uses.push_back(local.facts->declaration);
  std::erase_if(uses, [&](const LocalFacts::Use &use) {
    return !heads_loop_around(outline, use.place, outline.states[state]);
  });
  return uses;
}

bool has_new_loop_head(const NamedLocal &old, std::size_t saved_state, const NamedLocal &now,
                       std::size_t state) {
  return std::ranges::any_of(uses_in_loop_heads(now, state), [&](const LocalFacts::Use &use) {
    if (old.facts != nullptr)
      return std::ranges::count(uses_in_loop_heads(old, saved_state), use.text, &LocalFacts::Use::text) == 0;
    return old.name == now.name && std::ranges::count(old.procedure->outline.statements,
                                                      now.procedure->outline.statements[use.place]) == 0;
  });
}

/// A parameter, an event and the result of an `await` get their values from elsewhere.
bool has_own_declaration(const NamedLocal &local) {
  const std::uint32_t place = local.facts->declaration.place;
  return place != kNoIndex &&
         std::ranges::none_of(local.procedure->outline.states,
                              [&](const StateKey &state) { return state.is_wait() && state.place == place; });
}

bool has_new_initializer(const NamedLocal &old, const NamedLocal &now) {
  if (!has_own_declaration(now)) return false;
  if (old.facts == nullptr) return !now.facts->declaring_words.empty() && !is_declared_alike(old, now);
  return has_own_declaration(old) && old.facts->initializer != now.facts->initializer;
}

/// What the call at `state` gives a parameter, as in `TransferFacts::arguments`. Empty if that is not known.
std::string argument_at(const ProcedureModel &caller, std::size_t state, const NamedLocal &local) {
  if (!caller.summary || local.facts == nullptr || local.facts->parameter == kNoIndex) return "";
  for (const TransferFacts &call : caller.summary->transfers)
    if (!call.is_jump && call.state == state && call.name == local.procedure->name)
      return local.facts->parameter < call.arguments.size() ? call.arguments[local.facts->parameter]
                                                            : std::string(1, TransferFacts::kExpressionMark);
  return "";
}

} // namespace

LocalChange change_of(const NamedLocal &old, std::size_t saved_state, const NamedLocal &now,
                      std::size_t state) {
  if (now.facts == nullptr) return {};
  const bool starts_otherwise = has_new_initializer(old, now);
  const bool was_changed = old.facts != nullptr && !old.facts->is_never_changed;
  LocalChange change{.takes_initial_value = now.facts->has_initial_value && now.facts->is_never_changed &&
                                            (starts_otherwise || was_changed)};
  if (has_new_loop_head(old, saved_state, now, state) ||
      (change.takes_initial_value && !uses_in_loop_heads(now, state).empty()))
    change.remark = "the loop over '" + now.name + "' has changed, and goes on from where the old one was";
  else if (starts_otherwise && !change.takes_initial_value)
    change.remark = "the declaration of '" + now.name + "' has changed, but that keeps its saved value";
  return change;
}

bool has_other_argument(const NamedLocal &old, const SavedFrame &saved_caller, const NamedLocal &now,
                        const PlannedFrame &caller) {
  const std::string before = argument_at(*saved_caller.procedure, saved_caller.state, old);
  const std::string argument = argument_at(*caller.procedure, caller.state, now);
  if (before.empty() || argument.empty() || before == argument) return false;
  if (before.front() == TransferFacts::kExpressionMark || argument.front() == TransferFacts::kExpressionMark)
    return true;
  // Both are locals, and one that is still there has not just been renamed.
  return caller.procedure->details &&
         saved_caller.procedure->summary->shape != caller.procedure->summary->shape &&
         std::ranges::count(caller.procedure->details->locals, before, &LocalFacts::name) > 0;
}

} // namespace es::detail

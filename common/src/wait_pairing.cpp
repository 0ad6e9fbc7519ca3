#include <es/detail/wait_pairing.h>

namespace es::detail {
namespace {

std::vector<std::string_view> levels_of(std::string_view nesting) {
  std::vector<std::string_view> levels;
  while (!nesting.empty()) {
    levels.push_back(nesting.substr(0, nesting.find('/')));
    nesting.remove_prefix(std::min(levels.back().size() + 1, nesting.size()));
  }
  return levels;
}

bool is_short_form(const StateKey &key) { return key.kind == "autowait" || key.kind == "waitevent"; }

/// Whether a `wait` spells out an `autowait` or a `waitevent`, as it must before that can get a handler.
bool spells_out(const StateKey &wait, const StateKey &short_form) {
  const std::string event = short_form.events.empty() ? "ETimer" : short_form.events.front();
  return wait.kind == "wait" && is_short_form(short_form) && std::ranges::count(wait.events, event) > 0;
}

/// Without the handlers of a `wait`, and without any `if` and `else` around a wait. With `merges_forms`, a
/// short form looks like a `wait`, and any call like an `await`.
Outline loosened(Outline outline, bool merges_forms) {
  for (StateKey &state : outline.states) {
    if (merges_forms && is_short_form(state)) state.kind = "wait";
    if (merges_forms && state.kind == "autocall") state.kind = "await";
    if (state.kind == "wait" || state.kind == "await") state.events.clear();
    std::string nesting;
    for (const std::string_view level : levels_of(state.nesting))
      if (level != "if" && level != "else") nesting.append(level).append("/");
    state.nesting = nesting;
  }
  return outline;
}

/// Whether one list is the other with some items left out.
template <class List> bool only_gains_or_loses(const List &one, const List &other) {
  const List &longer = one.size() < other.size() ? other : one;
  const List &shorter = one.size() < other.size() ? one : other;
  auto next = shorter.begin();
  for (const auto &item : longer)
    if (next != shorter.end() && *next == item) ++next;
  return next == shorter.end();
}

std::ptrdiff_t count_waits(const Outline &outline) {
  return std::ranges::count_if(outline.states, &StateKey::is_waiting);
}

} // namespace

std::string name_of_wait(const Outline &outline, const StateKey &wait) {
  return wait.label.empty() ? outline.place_name(wait) : wait.label;
}

std::optional<std::size_t> find_named_wait(const Outline &outline, const std::string &name) {
  for (std::size_t index = 0; index < outline.states.size(); ++index)
    if (const StateKey &state = outline.states[index];
        state.is_waiting() && (state.label == name || std::ranges::count(state.former_names, name) > 0))
      return index;
  return std::nullopt;
}

WaitPairing::WaitPairing(Outline renamed, const Outline &current, bool has_same_shape)
    : saved_(std::move(renamed)), current_(current), matcher_(saved_, current_),
      differs_only_in_names_(has_same_shape && saved_.states.size() == current_.states.size() &&
                             saved_.statements != current_.statements) {
  // New names change the fingerprints, and exchanged ones would even make false anchors.
  for (std::size_t state = 0; state < saved_.states.size(); ++state) {
    const StateKey &old = saved_.states[state];
    const bool stays = differs_only_in_names_ && old.label.empty() &&
                       old.looks_like(current_.states[state]) && current_.states[state].enterable &&
                       !find_named_wait(current_, saved_.place_name(old));
    matches_.push_back(stays ? StateMatch{state, ""} : matcher_.match(state));
  }
  if (differs_only_in_names_ || saved_.statements == current_.statements) return;
  match_loosely(/*merges_forms=*/false);
  match_loosely(/*merges_forms=*/true);
  match_wrapped();
  if (count_waits(saved_) == 1 && count_waits(current_) == 1) match_only_wait();
}

void WaitPairing::match_loosely(bool merges_forms) {
  const Outline saved = loosened(saved_, merges_forms);
  const Outline current = loosened(current_, merges_forms);
  const StateMatcher loose(saved, current);
  std::vector<std::pair<std::size_t, std::size_t>> found;
  std::vector<std::pair<std::size_t, std::size_t>> unchanged;
  for (std::size_t state = 1; state < saved_.states.size(); ++state) {
    const StateKey &old = saved_.states[state];
    const std::optional<std::size_t> now = old.label.empty() ? loose.match(state).state : std::nullopt;
    if (!now || now == matches_[state].state) continue;
    const StateKey &key = current_.states[*now];
    const bool has_same_text = saved_.statements[old.place] == current_.statements[key.place];
    const bool keeps_handlers = merges_forms ? spells_out(key, old) || !key.callee.empty()
                                             : only_gains_or_loses(old.events, key.events);
    // A wait that has changed in both ways must be the only one there is.
    const bool is_wrapped = (has_same_text || (count_waits(saved_) == 1 && count_waits(current_) == 1)) &&
                            only_gains_or_loses(levels_of(old.nesting), levels_of(key.nesting));
    if (key.looks_like(old) && has_same_text && is_in_place(state, key.place))
      unchanged.emplace_back(state, *now);
    if (key.looks_like(old) || !is_in_place(state, key.place) || !keeps_handlers ||
        (old.nesting != key.nesting && !is_wrapped))
      continue;
    if (!matches_[state].state)
      found.emplace_back(state, *now);
    else if (saved_.statements[old.place] !=
             current_.statements[current_.states[*matches_[state].state].place])
      matches_[state] = {std::nullopt, "a wait that has changed its looks may be this one"};
  }
  for (const auto &[state, now] : found)
    if (!is_taken(now, state)) matches_[state] = {now, ""};
  // A look-alike that has changed its looks explains why there are fewer.
  for (const auto &[state, now] : unchanged) {
    const auto was_alike = [&old = saved_.states[state], this](const auto &pair) {
      return saved_.states[pair.first].looks_like(old);
    };
    if (!matches_[state].state && !is_taken(now, state) && std::ranges::any_of(found, was_alike))
      matches_[state] = {now, ""};
  }
}

void WaitPairing::match_wrapped() {
  for (std::size_t state = 1; state < saved_.states.size(); ++state) {
    const StateKey &old = saved_.states[state];
    const std::uint32_t text = saved_.statements[old.place];
    if (matches_[state].state || !old.is_waiting() || !old.label.empty() ||
        std::ranges::count(saved_.statements, text) != 1 ||
        std::ranges::count(current_.statements, text) != 1)
      continue;
    const std::string outer = old.nesting.empty() ? "" : old.nesting + "/";
    for (std::size_t now = 1; now < current_.states.size(); ++now)
      if (const StateKey &key = current_.states[now];
          key.awaits_same(old) && key.enterable && current_.statements[key.place] == text &&
          (key.nesting == outer + "if" || key.nesting == outer + "else") && is_in_place(state, key.place) &&
          !is_taken(now, state))
        matches_[state] = {now, ""};
  }
}

void WaitPairing::match_only_wait() {
  const auto old = std::ranges::find_if(saved_.states, &StateKey::is_waiting);
  const auto now = std::ranges::find_if(current_.states, &StateKey::is_waiting);
  StateMatch &match = matches_[old - saved_.states.begin()];
  if (!match.state && old->label.empty() && now->enterable &&
      saved_.statements[old->place] == current_.statements[now->place])
    match = {static_cast<std::size_t>(now - current_.states.begin()), ""};
}

bool WaitPairing::is_taken(std::size_t state, std::size_t saved_state) const {
  for (std::size_t other = 0; other < matches_.size(); ++other)
    if (other != saved_state && matches_[other].state == state) return true;
  return false;
}

bool WaitPairing::is_in_place(std::size_t saved_state, std::uint32_t place) const {
  return matcher_.keeps_place(saved_.states[saved_state].place, place);
}

bool WaitPairing::has_moved(std::size_t saved_state) const {
  const std::optional<std::size_t> state = matches_[saved_state].state;
  return state && !(differs_only_in_names_ && *state == saved_state) &&
         !is_in_place(saved_state, current_.states[*state].place);
}

} // namespace es::detail

// What a save remembers of a procedure, and how its states are found again in a later edition.
//
// These are the rules within one procedure. es/detail/patch.h builds on them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// The inner namespace keeps the linker from mixing these inline functions with those of an earlier release,
// which a program may have compiled in.
namespace es::detail::inline outlines {

/// 32-bit FNV-1a. Saves hold its results, so it can never change.
class Fingerprint {
public:
  void add(std::string_view word) {
    for (const char c : word) add_byte(static_cast<std::uint8_t>(c));
    add_byte(0);
  }
  void add(std::uint32_t number) {
    for (int shift = 0; shift < 32; shift += 8) add_byte(static_cast<std::uint8_t>(number >> shift));
  }
  std::uint32_t value() const { return value_; }

private:
  void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 16777619U; }

  std::uint32_t value_ = 2166136261U;
};

/// A place where a frame can rest, in terms that outlast edits.
struct StateKey {
  /// The keyword of a wait, or "entry", "if", "else", "loop" or "switch".
  std::string kind = "entry";
  /// The frame is just past the statement rather than in it.
  bool after = false;
  /// The code can be entered here. Not saved.
  bool enterable = true;
  /// The statement's index in `Outline::statements`.
  std::uint32_t place = 0;
  std::string callee;
  /// Sorted. "*" stands for `otherwise`.
  std::vector<std::string> events;
  /// The control flow around the statement, outermost first: "loop/if".
  std::string nesting;
  std::string label;
  /// From `[[was(...)]]`. Not saved.
  std::vector<std::string> former_names;

  bool is_entry() const { return kind == "entry"; }
  bool is_wait() const {
    return kind == "wait" || kind == "autowait" || kind == "waitevent" || kind == "autocall" ||
           kind == "await" || kind == "waituntil" || kind == "race" || kind == "sync";
  }
  bool is_waiting() const { return is_wait() && !after; }
  bool awaits_same(const StateKey &other) const {
    return kind == other.kind && after == other.after && callee == other.callee && events == other.events;
  }
  bool looks_like(const StateKey &other) const { return awaits_same(other) && nesting == other.nesting; }

  /// For messages: "waitevent for ETrigger in loop/if".
  std::string describe() const {
    std::string text = (after ? "the end of " : "") + kind + (callee.empty() ? "" : " " + callee);
    for (const std::string &event : events)
      text += (&event == events.data() ? " for " : ", ") + (event == "*" ? "any other" : event);
    if (!label.empty()) return text + " labelled '" + label + "'";
    return nesting.empty() ? text : text + " in " + nesting;
  }
};

struct Outline {
  /// A fingerprint of each statement, in source order. One that holds a wait gives its head, its parts and
  /// its end instead.
  std::vector<std::uint32_t> statements;
  /// The entry comes first. The `place` of every other is within `statements`.
  std::vector<StateKey> states;

  /// Names a place in this very edition of the procedure: "4@9f3a1c2e".
  std::string place_name(const StateKey &state) const {
    return std::to_string(state.place) + "@" + edition();
  }

  std::string edition() const {
    Fingerprint whole;
    for (const std::uint32_t statement : statements) whole.add(statement);
    std::string text;
    for (int shift = 28; shift >= 0; shift -= 4) text += "0123456789abcdef"[whole.value() >> shift & 15];
    return text;
  }

  /// Gives events and callees the names that they have now.
  template <class Event, class Callee> void rename(const Event &event_name, const Callee &callee_name) {
    for (StateKey &state : states) {
      if (!state.callee.empty()) state.callee = callee_name(state.callee);
      for (std::string &event : state.events) event = event_name(event);
      std::sort(state.events.begin(), state.events.end());
    }
  }
};

struct StateMatch {
  /// In the current outline.
  std::optional<std::size_t> state;
  /// Why there is none.
  std::string problem;
};

/// Finds saved states in the current edition of their procedure. The outlines must outlive it.
class StateMatcher {
public:
  StateMatcher(const Outline &saved, const Outline &current)
      : saved_(saved), current_(current), edition_(saved.edition()) {
    find_anchors();
    if (is_unchanged_) return;
    for (const StateKey &old : saved.states) {
      const StateKey *named = find_by_name(old);
      if (named != nullptr) found_by_name_.push_back(named);
      if (named == nullptr && old.label.empty()) unnamed_.push_back(&old);
    }
  }

  StateMatch match(std::size_t saved_state) const {
    const StateKey &old = saved_.states[saved_state];
    if (old.is_entry()) return {0, ""};
    if (is_unchanged_ && current_.states[saved_state].enterable) return {saved_state, ""};
    if (is_unchanged_) return {std::nullopt, kNotEnterable};
    std::string problem = "no wait has that label now";
    const StateKey *found = find_by_name(old);
    if (found == nullptr && old.label.empty()) {
      found = find_by_looks(old, problem);
      if (const char *doubt = found == nullptr ? nullptr : doubt_about(old, *found))
        return {std::nullopt, doubt};
    }
    if (found == nullptr) return {std::nullopt, problem};
    if (!found->enterable) return {std::nullopt, kNotEnterable};
    return {static_cast<std::size_t>(found - current_.states.data()), ""};
  }

  /// Whether the nearest anchor on each side of a saved statement is on the same side of a current one.
  bool keeps_place(std::uint32_t saved_place, std::uint32_t place) const {
    if (saved_place >= anchors_.size()) return false;
    const auto before = std::find_if(anchors_.rend() - saved_place, anchors_.rend(), is_anchor);
    const auto after = std::find_if(anchors_.begin() + saved_place + 1, anchors_.end(), is_anchor);
    return (before == anchors_.rend() || *before < place) && (after == anchors_.end() || *after > place);
  }

private:
  using Group = std::vector<const StateKey *>;
  static constexpr std::uint32_t kNowhere = ~std::uint32_t{0};
  static constexpr const char *kNotEnterable = "the code can no longer be entered there";

  static bool is_anchor(std::uint32_t place) { return place != kNowhere; }

  static bool is_same_state(const StateKey &old, const StateKey &now) {
    return old.looks_like(now) && old.place == now.place && old.label == now.label;
  }

  std::uint32_t old_text(const StateKey *state) const { return saved_.statements[state->place]; }
  std::uint32_t new_text(const StateKey *state) const { return current_.statements[state->place]; }

  /// An anchor is a statement that occurs exactly once in each edition.
  void find_anchors() {
    const auto sole_places = [](const Outline &outline) {
      std::unordered_map<std::uint32_t, std::uint32_t> places;
      for (std::uint32_t place = 0; place < outline.statements.size(); ++place)
        if (const auto [entry, is_new] = places.emplace(outline.statements[place], place); !is_new)
          entry->second = kNowhere;
      // These say nothing about which statement they belong to.
      for (const std::string_view word : {"else", "end"}) {
        Fingerprint bare;
        bare.add(word);
        places.erase(bare.value());
      }
      return places;
    };
    const auto now = sole_places(current_);
    anchors_.assign(saved_.statements.size(), kNowhere);
    for (const auto &[text, place] : sole_places(saved_))
      if (const auto found = now.find(text); place != kNowhere && found != now.end())
        anchors_[place] = found->second;
  }

  /// The wait that has the old one's label, or that names it in `[[was]]`.
  const StateKey *find_by_name(const StateKey &old) const {
    if (!old.is_wait()) return nullptr;
    const std::string name = old.label.empty() ? std::to_string(old.place) + "@" + edition_ : old.label;
    for (const StateKey &state : current_.states)
      if (state.after == old.after &&
          (state.label == name || std::ranges::count(state.former_names, name) > 0))
        return &state;
    return nullptr;
  }

  bool keeps_its_place(const StateKey *old, const StateKey *now) const {
    return keeps_place(old->place, now->place);
  }

  /// Whether two groups pair up in order, with no sign that one member has taken another's position.
  bool pair_up(const Group &olds, const Group &news) const {
    if (olds.size() != news.size()) return false;
    const auto texts = [](const Outline &outline, const Group &group) {
      std::vector<std::uint32_t> result;
      for (const StateKey *state : group) result.push_back(outline.statements[state->place]);
      std::ranges::sort(result);
      return result;
    };
    // Delays are tuned, and one may then get the value that another had.
    const bool has_new_delays =
        olds.front()->kind == "autowait" && texts(saved_, olds) != texts(current_, news);
    for (std::size_t at = 0; at < olds.size(); ++at) {
      if (!keeps_its_place(olds[at], news[at])) return false;
      if (old_text(olds[at]) == new_text(news[at])) continue;
      for (std::size_t other = 0; other < olds.size(); ++other)
        if (new_text(news[other]) == old_text(olds[at]) && old_text(olds[other]) != old_text(olds[at]) &&
            !(has_new_delays && is_parted(olds[at], olds[other])))
          return false;
    }
    return true;
  }

  /// Whether an anchor lies between two saved states.
  bool is_parted(const StateKey *one, const StateKey *other) const {
    const auto [first, last] = std::minmax(one->place, other->place);
    return std::any_of(anchors_.begin() + first + 1, anchors_.begin() + last, is_anchor);
  }

  /// A wait without look-alikes may move, if it is unchanged and no wait of its sort has taken its place.
  bool has_only_moved(const StateKey *old, const StateKey *now) const {
    const auto is_alike = [old](const StateKey &state) { return state.looks_like(*old); };
    return std::ranges::count_if(saved_.states, is_alike) == 1 &&
           std::ranges::count_if(current_.states, is_alike) == 1 && old_text(old) == new_text(now) &&
           std::ranges::none_of(current_.states, [&](const StateKey &state) {
             return state.awaits_same(*old) && keeps_its_place(old, &state);
           });
  }

  /// The state's text with that of the statement on each side. Beside a look-alike that would prove nothing.
  static std::optional<std::uint32_t> passage_of(const Outline &outline, const StateKey *state,
                                                 const Group &group) {
    for (const StateKey *other : group)
      if (other->place + 1 == state->place || other->place == state->place + 1) return std::nullopt;
    Fingerprint passage;
    passage.add(state->place == 0 ? 0 : outline.statements[state->place - 1]);
    passage.add(outline.statements[state->place]);
    passage.add(state->place + 1 == outline.statements.size() ? 0 : outline.statements[state->place + 1]);
    return passage.value();
  }

  const StateKey *find_by_passage(const StateKey *old, const Group &olds, const Group &news) const {
    const std::optional<std::uint32_t> wanted = passage_of(saved_, old, olds);
    const auto having_it = [&](const Outline &outline, Group group) {
      std::erase_if(group, [&](const StateKey *state) { return passage_of(outline, state, {}) != wanted; });
      return group;
    };
    const Group found = having_it(current_, news);
    const bool is_certain = found.size() == 1 && having_it(saved_, olds).size() == 1 &&
                            passage_of(current_, found.front(), news) && keeps_its_place(old, found.front());
    return is_certain ? found.front() : nullptr;
  }

  const StateKey *find_by_looks(const StateKey &old, std::string &problem) const {
    Group olds = unnamed_;
    std::erase_if(olds, [&](const StateKey *state) { return !state->looks_like(old); });
    Group news;
    for (const StateKey &state : current_.states)
      if (!state.is_entry() && state.looks_like(old) && std::ranges::count(found_by_name_, &state) == 0)
        news.push_back(&state);
    const auto position = static_cast<std::size_t>(std::ranges::find(olds, &old) - olds.begin());

    if (pair_up(olds, news)) return news[position];
    if (news.size() == 1 && has_only_moved(&old, news.front())) return news.front();
    if (const StateKey *found = find_by_passage(&old, olds, news)) return found;

    // A label that the save does not know may be on a new wait. That is how an author adds a look-alike.
    Group unlabelled = news;
    std::erase_if(unlabelled, [](const StateKey *state) { return !state->label.empty(); });
    if (pair_up(olds, unlabelled) && std::ranges::equal(olds, unlabelled, [this](auto *was, auto *now) {
          return old_text(was) == new_text(now);
        }))
      return unlabelled[position];

    if (news.empty())
      problem = "the procedure has nothing like it now";
    else if (news.size() != olds.size())
      problem = "it cannot be told from its look-alikes, of which there were " + std::to_string(olds.size()) +
                " and are " + std::to_string(news.size());
    else
      problem = "it cannot be told from a look-alike, since the text around them has moved";
    return nullptr;
  }

  /// Why a wait that was found by its looks may still be another one, or null.
  const char *doubt_about(const StateKey &old, const StateKey &found) const {
    if (!old.is_wait()) return nullptr;
    if (has_swapped_next_anchors(old, found))
      return "what came after it has changed places with what came after another wait";
    if (has_better_rival(old, found)) return "a wait that has changed its looks may be this one";
    if (old_text(&old) != new_text(&found) && has_left_a_gap(old)) return "it seems to have been removed";
    return nullptr;
  }

  static bool is_same_sort(const StateKey &one, const StateKey &other) {
    return one.kind == other.kind && one.after == other.after && one.callee == other.callee;
  }

  /// The last wait before a place that is of the same sort as `state`, or null.
  static const StateKey *same_sort_before(const Outline &outline, const StateKey &state,
                                          std::ptrdiff_t place) {
    const StateKey *last = nullptr;
    for (const StateKey &other : outline.states)
      if (is_same_sort(other, state) && other.place < place && (last == nullptr || other.place > last->place))
        last = &other;
    return last;
  }

  /// As when the branches of an `if` are exchanged: two waits now lead to each other's next anchor.
  bool has_swapped_next_anchors(const StateKey &old, const StateKey &found) const {
    const auto was_next = std::find_if(anchors_.begin() + old.place + 1, anchors_.end(), is_anchor);
    const auto is_next = std::ranges::min_element(
        anchors_, {}, [&](std::uint32_t place) { return place > found.place ? place : kNowhere; });
    if (was_next == anchors_.end() || !is_anchor(*is_next) || *is_next <= found.place) return false;
    if (same_sort_before(saved_, old, was_next - anchors_.begin()) != &old ||
        same_sort_before(current_, old, *is_next) != &found)
      return false;
    const StateKey *taker = same_sort_before(current_, old, *was_next);
    const StateKey *giver = same_sort_before(saved_, old, is_next - anchors_.begin());
    return taker != nullptr && taker != &found && giver != nullptr && giver != &old &&
           taker->looks_like(*giver);
  }

  /// Whether a wait with other looks, which no saved one explains, has more of the old one's text and next
  /// statement.
  bool has_better_rival(const StateKey &old, const StateKey &found) const {
    const std::uint32_t next = old.place + 1;
    const bool next_counts =
        next < saved_.statements.size() && (is_anchor(anchors_[next]) || old_text(&old) != new_text(&found));
    const auto likeness = [&](const StateKey &state) {
      const bool same_next = next_counts && state.place + 1 < current_.statements.size() &&
                             current_.statements[state.place + 1] == saved_.statements[next];
      return int{old_text(&old) == new_text(&state)} + int{same_next};
    };
    const int to_beat = likeness(found);
    return std::ranges::any_of(current_.states, [&](const StateKey &rival) {
      if (!is_same_sort(rival, old) || rival.looks_like(old) || likeness(rival) <= to_beat) return false;
      return keeps_its_place(&old, &rival) && std::ranges::count(found_by_name_, &rival) == 0 &&
             std::ranges::none_of(unnamed_, [&](const StateKey *other) {
               return other->looks_like(rival) && keeps_its_place(other, &rival);
             });
    });
  }

  /// Whether the anchor before the old state is now directly followed by what followed the state.
  bool has_left_a_gap(const StateKey &old) const {
    if (old.place == 0 || old.place + 1 == saved_.statements.size()) return false;
    const std::uint32_t before = anchors_[old.place - 1];
    return is_anchor(before) && before + 1 < current_.statements.size() &&
           current_.statements[before + 1] == saved_.statements[old.place + 1];
  }

  const Outline &saved_;
  const Outline &current_;
  std::string edition_;
  /// The usual case, which needs no search.
  bool is_unchanged_ = saved_.statements == current_.statements &&
                       std::ranges::equal(saved_.states, current_.states, is_same_state);
  /// For each saved statement that is an anchor, its place now.
  std::vector<std::uint32_t> anchors_;
  /// The current states that are spoken for by name, and the saved ones that must be found by their looks.
  Group found_by_name_;
  Group unnamed_;
};

/// The index in `saved` of the kept local that `current[index]` continues. Locals that shadow each other pair
/// up in order, if there are as many as before.
inline std::optional<std::size_t> match_local(const std::vector<std::string> &saved,
                                              const std::vector<std::string> &current, std::size_t index) {
  const std::string &name = current[index];
  if (std::ranges::count(saved, name) != std::ranges::count(current, name)) return std::nullopt;
  auto earlier = std::count(current.begin(), current.begin() + static_cast<std::ptrdiff_t>(index), name);
  std::size_t found = 0;
  while (saved[found] != name || earlier-- > 0) ++found;
  return found;
}

} // namespace es::detail::inline outlines

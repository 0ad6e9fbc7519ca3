#pragma once

#include <es/detail/outline.h>

namespace es::detail {

/// What `[[was]]` calls a saved wait: its label, or else its place in that edition.
std::string name_of_wait(const Outline &outline, const StateKey &wait);
/// The waiting state that has this label or former name.
std::optional<std::size_t> find_named_wait(const Outline &outline, const std::string &name);

/// Finds the states of a saved procedure in a current one. It adds to `StateMatcher` the edits that change a
/// wait's looks and leave no doubt: a handler that comes or goes, a short form spelled out as a `wait`, an
/// `if` around it, and new names for locals.
class WaitPairing {
public:
  /// `renamed` is the saved outline with the present names of events and callees. `has_same_shape` says that
  /// the texts are known to be equal but for names. `current` must outlive the pairing.
  WaitPairing(Outline renamed, const Outline &current, bool has_same_shape);
  WaitPairing(const WaitPairing &) = delete;
  WaitPairing &operator=(const WaitPairing &) = delete;

  const StateMatch &match(std::size_t saved_state) const { return matches_[saved_state]; }
  const StateKey &saved_key(std::size_t saved_state) const { return saved_.states[saved_state]; }
  /// Whether another saved state than `saved_state` resumes at this one.
  bool is_taken(std::size_t state, std::size_t saved_state) const;
  /// Whether a current statement lies between the anchors around a saved state.
  bool is_in_place(std::size_t saved_state, std::uint32_t place) const;
  /// Whether the state that a saved one resumes at is not between the anchors around that.
  bool has_moved(std::size_t saved_state) const;

private:
  void match_loosely(bool merges_forms);
  /// Even if look-alikes have come or gone, where no other statement has its text.
  void match_wrapped();
  /// Whatever has come to stand around it, if its text is the same.
  void match_only_wait();

  const Outline saved_;
  const Outline &current_;
  const StateMatcher matcher_;
  const bool differs_only_in_names_;
  std::vector<StateMatch> matches_;
};

} // namespace es::detail

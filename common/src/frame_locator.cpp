#include "frame_locator.h"

namespace es::detail {
namespace {

/// How many helpers may have been put around a wait, or taken away, by one patch.
constexpr int kMostHelpers = 3;

std::string name_of(const SavedFrame &frame) { return name_of_wait(frame.procedure->outline, frame.key()); }

bool has_text_of(const SavedFrame &frame, const ProcedureModel &procedure, std::size_t state) {
  const StateKey &key = procedure.outline.states[state];
  return frame.key().is_waiting() && key.is_waiting() &&
         frame.procedure->outline.statements[frame.key().place] == procedure.outline.statements[key.place];
}

} // namespace

Location FrameLocator::locate(std::size_t frame, const Reach &reach) {
  return with_inlined(frame, find(frame, reach));
}

Location FrameLocator::locate_in(std::size_t frame, const ProcedureModel &home) {
  return with_inlined(frame, find_in(frame, home));
}

bool FrameLocator::had_label(const ProcedureModel &procedure, const std::string &label) const {
  const ProcedureModel *before = editions_.counterpart_of(procedure, type_);
  if (before == nullptr) return false;
  return before->summary ? std::ranges::count(before->summary->labels, label) > 0
                         : find_named_wait(before->outline, label).has_value();
}

Location FrameLocator::find(std::size_t frame, const Reach &reach) {
  const SavedFrame &saved = frames_[frame];
  Location first{.last = frame, .problem = "the procedure is gone"};
  for (const ProcedureModel *home : editions_.homes_of(*saved.procedure, type_, reach)) {
    Location location = find_in(frame, *home);
    if (!location.stops.empty()) return location;
    if (first.home == nullptr) first = std::move(location);
  }
  if (!saved.key().is_waiting()) return first;

  // The wait may have gone to a procedure that jumped to this one, or to one beside it.
  const std::string name = name_of(saved);
  std::vector<Stop> found;
  for (const ProcedureModel *other : reach.procedures) {
    const std::optional<std::size_t> state = find_named_wait(other->outline, name);
    if (!state) continue;
    const bool is_declared = other->outline.states[*state].label != name;
    if (is_declared ||
        (!had_label(*other, name) && (type_.saved.is_described || has_text_of(saved, *other, *state))))
      found.push_back({other, *state});
  }
  // The name of a place means one wait, even in a procedure that nothing leads to now.
  if (found.empty() && saved.key().label.empty())
    for (const ClassModel *owner : type_.current.lineage())
      for (const ProcedureModel &other : owner->procedures)
        if (const std::optional<std::size_t> state = find_named_wait(other.outline, name))
          found.push_back({&other, *state});
  if (found.size() != 1) return first;
  return {.home = found.front().procedure, .stops = found, .last = frame, .entered = found.front().procedure};
}

Location FrameLocator::find_in(std::size_t frame, const ProcedureModel &home) {
  const SavedFrame &saved = frames_[frame];
  const WaitPairing &pairing = editions_.pairing(*saved.procedure, home, type_);
  const StateMatch &match = pairing.match(saved.state);
  Location location{.home = &home, .last = frame, .entered = &home, .problem = match.problem};
  if (match.state) location.stops = {{&home, *match.state}};
  if (!saved.key().is_waiting()) return location;
  // A wait that has become a call may be in the callee as well.
  const bool has_become_call =
      match.state && !home.outline.states[*match.state].callee.empty() &&
      home.outline.states[*match.state].callee != pairing.saved_key(saved.state).callee;
  if (!match.state || has_become_call)
    if (Path path = find_extracted(frame, home, match.state); !path.empty()) location.stops = std::move(path);
  return location;
}

void FrameLocator::search(const SavedFrame &frame, const ProcedureModel &from, const TransferFacts &transfer,
                          Path way, int depth, std::vector<Path> &found) const {
  const ProcedureModel *next = editions_.current.target_of(transfer, from, type_.current);
  if (next == nullptr || next == &from || found.size() > 8 ||
      (!transfer.is_jump && (transfer.state == 0 || transfer.state >= from.outline.states.size())))
    return;
  if (!transfer.is_jump) {
    way.back().state = transfer.state;
    way.emplace_back();
  }
  way.back() = {next, 0, transfer.is_jump ? nullptr : &transfer};
  if (const std::optional<std::size_t> state = find_named_wait(next->outline, name_of(frame))) {
    way.back().state = *state;
    const auto is_same = [](const Stop &one, const Stop &other) {
      return one.procedure == other.procedure && one.state == other.state;
    };
    if (std::ranges::none_of(found,
                             [&](const Path &other) { return std::ranges::equal(other, way, is_same); }))
      found.push_back(std::move(way));
  } else if (depth < kMostHelpers && next->summary) {
    for (const TransferFacts &onward : next->summary->transfers)
      search(frame, *next, onward, way, depth + 1, found);
  }
}

FrameLocator::Path FrameLocator::find_extracted(std::size_t frame, const ProcedureModel &home,
                                                std::optional<std::size_t> only_from) {
  if (!home.summary) return {};
  const SavedFrame &saved = frames_[frame];
  const WaitPairing &pairing = editions_.pairing(*saved.procedure, home, type_);
  const std::string name = name_of(saved);
  std::vector<Path> in_place;
  std::vector<Path> elsewhere;
  for (const TransferFacts &transfer : home.summary->transfers) {
    if (only_from ? transfer.state != *only_from
                  : !transfer.is_jump && pairing.is_taken(transfer.state, saved.state))
      continue;
    const bool is_in_place = only_from || pairing.is_in_place(saved.state, transfer.place);
    std::vector<Path> found;
    search(saved, home, transfer, {{&home}}, 1, found);
    const bool is_new_statement =
        transfer.place < home.outline.statements.size() &&
        std::ranges::count(saved.procedure->outline.statements, home.outline.statements[transfer.place]) == 0;
    for (Path &path : found) {
      const Stop &end = path.back();
      // Another procedure may have had a wait with this label all along.
      const bool is_new_there =
          end.procedure->outline.states[end.state].label != name ||
          (type_.saved.is_described ? !had_label(*end.procedure, name)
                                    : is_new_statement || home.outline.statements.empty());
      if (is_new_there || (is_in_place && !transfer.is_jump))
        (is_in_place ? in_place : elsewhere).push_back(std::move(path));
    }

    // A callee that starts with the very wait can keep its timer.
    const ProcedureModel *callee = editions_.current.target_of(transfer, home, type_.current);
    for (std::size_t state = 1;
         only_from && found.empty() && callee != nullptr && state < callee->outline.states.size(); ++state)
      if (callee->outline.states[state].place == 0 && has_text_of(saved, *callee, state))
        in_place.push_back({{&home, *only_from}, {callee, state, &transfer}});
  }
  const std::vector<Path> &best = in_place.empty() ? elsewhere : in_place;
  // Several jumps may lead to one wait, and leave no trace of which did.
  const bool is_certain = !best.empty() && std::ranges::all_of(best, [&](const Path &path) {
    return &path == best.data() || (path.size() == 1 && best.front().size() == 1 &&
                                    path.front().procedure == best.front().front().procedure);
  });
  return is_certain ? best.front() : Path();
}

bool FrameLocator::has_callee_above(const Location &location, std::size_t last) {
  Location next = location;
  while (!next.stops.empty() && next.last < last) {
    const Reach reach = editions_.current.reach_of_calls(*next.stops.back().procedure,
                                                         next.stops.back().state, type_.current);
    next = find(next.last + 1, reach);
    if (!reach.has(next.entered)) return false;
  }
  return !next.stops.empty();
}

Location FrameLocator::with_inlined(std::size_t frame, Location location) {
  if (location.home == nullptr) return location;
  const ProcedureModel &home = *location.home;
  const SavedFrame &caller = frames_[frame];
  const WaitPairing &pairing = editions_.pairing(*caller.procedure, home, type_);
  for (std::size_t last = frame + 1; last < frames_.size() && last <= frame + kMostHelpers; ++last) {
    const SavedFrame &callee = frames_[last];
    if (!callee.key().is_waiting() || callee.procedure == caller.procedure) break;
    const std::string name = name_of(callee);
    const std::optional<std::size_t> named = find_named_wait(home.outline, name);
    // A helper that was called in two places may be inlined in just one.
    const bool is_named = named && !find_named_wait(caller.procedure->outline, name) &&
                          !caller.key().is_entry() &&
                          (home.outline.states[*named].label != name ||
                           pairing.is_in_place(caller.state, home.outline.states[*named].place));
    // The name of the call may have gone to the wait.
    const bool has_text = location.stops.size() == 1 && location.stops.front().procedure == &home &&
                          has_text_of(callee, home, location.stops.front().state);
    if ((has_text || is_named) && !has_callee_above(location, last))
      return {.home = &home,
              .stops = {{&home, has_text ? location.stops.front().state : named.value_or(0)}},
              .last = last,
              .entered = &home};
  }
  return location;
}

} // namespace es::detail

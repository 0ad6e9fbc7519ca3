#include "part_matching.h"

#include <span>

namespace es::detail {
namespace {

using Kind = PartFacts::Kind;

struct Part {
  const PartFacts &facts() const { return procedure->details->parts[index]; }
  std::span<const std::uint32_t> text() const {
    return std::span(procedure->outline.statements).subspan(facts().begin, facts().end - facts().begin);
  }
  bool holds(const StateKey &state) const {
    return state.place >= facts().begin && state.place < facts().end;
  }
  std::ptrdiff_t wait_count() const {
    return std::ranges::count_if(procedure->outline.states, [this](const StateKey &state) {
      return state.is_waiting() && holds(state);
    });
  }

  std::size_t frame;
  const ProcedureModel *procedure;
  std::uint32_t index;
  const Part *partner = nullptr;
};

/// A common label counts most, then the same text, and then each statement that both have.
std::size_t likeness(const Part &old, const Part &now) {
  constexpr std::size_t kSameText = 1U << 20;
  std::size_t score = std::ranges::equal(old.text(), now.text()) ? kSameText : 0;
  for (const StateKey &saved : old.procedure->outline.states) {
    if (!saved.is_wait() || !old.holds(saved)) continue;
    const std::string name = saved.label.empty() ? old.procedure->outline.place_name(saved) : saved.label;
    for (const StateKey &state : now.procedure->outline.states)
      if (now.holds(state) && (state.label == name || std::ranges::count(state.former_names, name) > 0))
        return 2 * kSameText;
  }
  Fingerprint end;
  end.add("end");
  for (const std::uint32_t statement : old.text())
    score += statement != end.value() && std::ranges::count(now.text(), statement) > 0 ? 1 : 0;
  return score;
}

/// The most alike first. If as many are left of each, they have been edited.
void pair_up(std::vector<Part> &olds, std::vector<Part> &news) {
  struct Pair {
    std::size_t score;
    Part *old;
    Part *now;
  };
  std::vector<Pair> pairs;
  for (Part &old : olds)
    for (Part &now : news) pairs.push_back({likeness(old, now), &old, &now});
  std::ranges::stable_sort(pairs, std::greater(), &Pair::score);
  for (const Pair &pair : pairs) {
    if (pair.old->partner != nullptr || pair.now->partner != nullptr) continue;
    if (pair.score == 0 && olds.size() != news.size()) break;
    pair.old->partner = pair.now;
    pair.now->partner = pair.old;
  }
}

void add_parts(std::vector<Part> &parts, Kind kind, std::size_t frame, const ProcedureModel &procedure,
               std::size_t state) {
  for (const std::uint32_t index : parts_at(procedure, state))
    if (procedure.details->parts[index].kind == kind) parts.push_back({frame, &procedure, index});
}

} // namespace

std::vector<std::uint32_t> parts_at(const ProcedureModel &procedure, std::size_t state) {
  std::vector<std::uint32_t> found;
  if (!procedure.details) return found;
  const std::vector<PartFacts> &parts = procedure.details->parts;
  for (std::uint32_t part = procedure.details->states[state].pending; part != kNoIndex;
       part = parts[part].outer)
    found.insert(found.begin(), part);
  for (std::uint32_t part = 0; part < parts.size(); ++part)
    if (parts[part].joined_at == state) found.push_back(part);
  return found;
}

void match_parts(StrandPlan &plan, std::size_t first_saved, std::size_t last_saved,
                 std::size_t first_planned) {
  const auto remark = [&](Remark::Kind kind, const std::string &text) {
    plan.remarks.push_back(
        {kind, last_saved, text, "ignore this if the entity can do without until it next gets there"});
  };
  for (const Kind kind : {Kind::Arm, Kind::Branch, Kind::Defer}) {
    // A wait that begins anew starts its own arms.
    if (kind == Kind::Arm && plan.entry == StrandPlan::Entry::Begin) continue;
    std::vector<Part> olds;
    std::vector<Part> news;
    for (std::size_t frame = first_saved; frame <= last_saved; ++frame)
      add_parts(olds, kind, frame, *plan.saved.frames[frame].procedure, plan.saved.frames[frame].state);
    for (std::size_t frame = first_planned; frame < plan.frames.size(); ++frame)
      add_parts(news, kind, frame, *plan.frames[frame].procedure, plan.frames[frame].state);
    pair_up(olds, news);

    const std::string noun = kind == Kind::Arm ? "an arm" : kind == Kind::Branch ? "a branch" : "a defer";
    for (const Part &old : olds) {
      const Part *now = old.partner;
      plan.parts.push_back(
          {old.frame, old.index, now != nullptr ? now->frame : 0, now != nullptr ? now->index : kNoIndex});
      if (now == nullptr)
        remark(Remark::Kind::Removed, noun + " that it had is gone, so that does not run" +
                                          (kind == Kind::Defer ? "" : " any more"));
      else if (kind != Kind::Defer && old.facts().can_end &&
               (!now->facts().can_end || (now->facts().waits && !old.facts().waits) ||
                now->wait_count() > old.wait_count()) &&
               (kind == Kind::Branch || plan.saved.frames[old.frame].key().kind == "sync"))
        remark(Remark::Kind::Stale,
               noun + " of it lasts longer now, but does not start again if it had ended");
      else if (kind == Kind::Defer && likeness(old, *now) == 0)
        remark(Remark::Kind::Stale, "a defer of it has been rewritten, and runs in the place of the old one");
      else if (kind == Kind::Branch && old.facts().can_end && likeness(old, *now) == 0)
        remark(Remark::Kind::Stale,
               "a branch of it has been rewritten, but does not start again if it had ended");
    }
    for (const Part &now : news)
      if (now.partner == nullptr)
        remark(Remark::Kind::Added,
               kind == Kind::Defer
                   ? "is past a defer that is new, which runs although what stands before it has not"
                   : "is past the start of " + noun + " that is new, which does not run");
  }
}

} // namespace es::detail

#include <es/detail/patch.h>

#include "frame_locator.h"
#include "local_changes.h"
#include "part_matching.h"
#include "wait_entry.h"

namespace es::detail {
namespace {

using Entry = StrandPlan::Entry;
using Start = SavedStrand::Start;

constexpr const char *kIgnore = "ignore this if that does no harm";

const StateKey &key_of(const PlannedFrame &frame) { return frame.procedure->outline.states[frame.state]; }

std::uint32_t part_around(const ProcedureModel &procedure, std::size_t state) {
  return procedure.details ? procedure.details->states[state].within : kNoIndex;
}

std::string was(const std::string &name) { return "[[was(\"" + name + "\")]]"; }

std::vector<NamedLocal> current_locals(const PlannedFrame &frame, const std::vector<KeptLocal> &kept) {
  std::vector<std::string> names;
  names.reserve(kept.size());
  for (const KeptLocal &local : kept) names.push_back(local.name);
  return describe_locals(*frame.procedure, frame.state, names);
}

bool is_read_on_entry(const PlannedFrame &frame, const LocalFacts *local) {
  return local != nullptr && std::ranges::count(frame.procedure->facts_at(frame.state)->reads,
                                                local - frame.procedure->details->locals.data()) > 0;
}

/// Whether a frame is at an `await` of `callee` that it has all it needs to make again.
bool can_repeat_await(const PlannedFrame &frame, const ProcedureModel &callee) {
  const StateFacts *facts = frame.procedure->facts_at(frame.state);
  if (facts == nullptr || !facts->has_entry_code || facts->awaits_other ||
      key_of(frame).callee != callee.name)
    return false;
  const std::vector<NamedLocal> locals = current_locals(frame, frame.procedure->locals_at(frame.state));
  for (std::size_t index = 0; index < locals.size(); ++index)
    if (is_read_on_entry(frame, locals[index].facts) &&
        frame.locals[index].kind == LocalSource::Kind::Nowhere)
      return false;
  return true;
}

Restart restart_at(const StrandPlan &plan, std::size_t depth, const ProcedureModel *procedure) {
  if (depth == 0 && plan.saved.start == Start::Nested) {
    // An arm or a branch cannot start without the procedure around it.
    const StrandPlan &parent = *plan.saved.parent;
    Restart restart = restart_at(parent, plan.outer_frame, parent.frames[plan.outer_frame].procedure);
    ++restart.outward;
    return restart;
  }
  if (procedure == nullptr && depth > 0) return restart_at(plan, depth - 1, plan.frames[depth - 1].procedure);
  if (procedure == nullptr && plan.saved.start != Start::Awaited)
    procedure = plan.saved.current_class->find_inherited("Main");
  if (!plan.saved.current_class->can_wait) procedure = nullptr;
  return {.depth = depth,
          .procedure = procedure,
          .repeats_await = depth > 0 && procedure != nullptr && procedure->summary &&
                           procedure->summary->has_parameters &&
                           can_repeat_await(plan.frames[depth - 1], *procedure)};
}

/// Completes a trouble with a frame that would be at `depth`, where `restarting` can take its place.
Trouble with_restart(Trouble trouble, const StrandPlan &plan, std::size_t depth,
                     const ProcedureModel *restarting) {
  trouble.restart = restart_at(plan, depth, restarting);
  trouble.is_restartable = trouble.restart.procedure != nullptr &&
                           (trouble.restart.procedure->is_restartable ||
                            (trouble.procedure != nullptr && trouble.procedure->is_restartable));
  return trouble;
}

class StrandPlanner {
public:
  StrandPlanner(Editions &editions, StrandPlan &plan)
      : editions_(editions), plan_(plan), saved_(plan.saved), type_(*saved_.current_class),
        locator_(editions, saved_) {}

  void run() {
    if (saved_.start == Start::Main) reach_ = editions_.current.reach_of_main(type_);
    if (saved_.start == Start::Awaited) reach_ = reach_of_awaits();
    if (saved_.start == Start::Unknown) reach_.is_open = true;
    while (next_ < saved_.frames.size() && place_next()) {
    }
  }

private:
  /// Any procedure may be awaited, unless it is overridden.
  Reach reach_of_awaits() const {
    Reach reach;
    for (const ClassModel *owner : type_.lineage())
      for (const ProcedureModel &procedure : owner->procedures)
        if (type_.dispatch(procedure) == &procedure) reach.procedures.push_back(&procedure);
    if (const ClassModel *owner = editions_.current.find_class(saved_.frames.front().procedure->owner->name);
        owner != nullptr && owner->holds_free_procedure && !owner->procedures.empty())
      reach.procedures.push_back(&owner->procedures.front());
    return editions_.current.with_jumps(std::move(reach), type_);
  }

  /// The procedure if the new code leads to it from here, or else its override if that does.
  const ProcedureModel *reachable_for(const ProcedureModel *procedure) const {
    if (procedure == nullptr || reach_.has(procedure)) return procedure;
    return reach_.has(type_.dispatch(*procedure)) ? type_.dispatch(*procedure) : nullptr;
  }

  Trouble trouble(const Location &location, std::string problem, std::string advice) const {
    Trouble result{next_, std::move(problem), std::move(advice), location.home};
    if (!location.stops.empty()) {
      result.procedure = location.stops.back().procedure;
      result.state = location.stops.back().state;
    }
    return with_restart(std::move(result), plan_, depth_, reachable_for(location.home));
  }

  bool lose(const Location &location, std::string problem, std::string advice) {
    plan_.frames.resize(depth_);
    plan_.entry = Entry::Nothing;
    plan_.lost = trouble(location, std::move(problem), std::move(advice));
    return false;
  }

  bool lose_unfound(const Location &location) {
    const SavedFrame &frame = saved_.frames[next_];
    if (location.home == nullptr)
      return lose(location, location.problem,
                  "if it was renamed, put " + was(frame.procedure->name) + " on its new declaration");
    return lose(location, location.problem,
                frame.key().is_wait() ? "put " + was(name_of_wait(frame.procedure->outline, frame.key())) +
                                            " before the wait that takes its place"
                                      : "keep the statement");
  }

  /// Plans the frames that stand for the next saved one. Returns whether there is more to do.
  bool place_next() {
    depth_ = plan_.frames.size();
    if (!type_.can_wait)
      return lose({}, "its class cannot wait now", "derive the class from CRationalEntity");
    const bool is_nested = next_ == 0 && saved_.start == Start::Nested;
    std::uint32_t part = kNoIndex;
    if (is_nested && !find_part(part)) return false;
    Location location = is_nested ? locator_.locate_in(0, *saved_.parent->frames[plan_.outer_frame].procedure)
                                  : locator_.locate(next_, reach_);
    if (location.stops.empty()) return lose_unfound(location);
    if (is_nested && location.stops.front().procedure != location.home)
      return lose(location, "that has moved out of its arm or branch", "");
    WaitEntry entry;
    if (!fit_strands(location, part, entry))
      return lose(location, "that has moved into or out of an arm or a branch", "");
    if (!is_nested && !check_reach(location)) return false;
    if (is_cut_off(location.stops.front())) note_stale(location, "the code leaves before it gets there now");
    check_place(location);

    for (const Stop &stop : location.stops)
      plan_.frames.push_back({stop.procedure, stop.state, location.last});
    if (entry.entry == Entry::Nothing) entry = decide_entry(location);
    if (!place_locals(location, entry)) return false;
    plan_.entry = entry.entry;
    plan_.cancels_timer = entry.cancels_timer;
    if (!entry.remark.empty())
      plan_.remarks.push_back({entry.entry == Entry::Nothing ? Remark::Kind::Stale : Remark::Kind::Restarted,
                               location.last, entry.remark, kIgnore});
    if (entry.entry != Entry::Begin)
      for (std::string &text :
           missed_handlers(saved_.frames[location.last], saved_.has_timer || entry.entry == Entry::SetTimer,
                           plan_.frames.back()))
        plan_.remarks.push_back({Remark::Kind::Stale, location.last, std::move(text),
                                 "ignore this if the wait can end without that"});
    if (has_other_range(location))
      plan_.remarks.push_back(
          {Remark::Kind::Stale, location.last,
           "what a loop there goes over has changed, but it goes on with the saved elements", kIgnore});
    match_parts(plan_, next_, location.last, depth_);
    reach_ =
        editions_.current.reach_of_calls(*plan_.frames.back().procedure, plan_.frames.back().state, type_);
    next_ = location.last + 1;
    return plan_.entry != Entry::Begin;
  }

  /// Finds the arm or the branch that a nested strand is now. Returns false if there is none.
  bool find_part(std::uint32_t &part) {
    const StrandPlan &parent = *saved_.parent;
    const SavedFrame &first = saved_.frames.front();
    const std::uint32_t saved_part = part_around(*first.procedure, first.state);
    const auto fate = std::ranges::find_if(parent.parts, [&](const PartFate &other) {
      return other.saved_frame == saved_.parent_frame && other.saved_part == saved_part;
    });
    if (fate != parent.parts.end() && fate->part != kNoIndex) {
      plan_.outer_frame = fate->frame;
      part = fate->part;
      return true;
    }
    const auto outer = std::ranges::find_if(
        parent.frames, [&](const PlannedFrame &frame) { return frame.saved_frame >= saved_.parent_frame; });
    plan_.is_dropped = true;
    if (outer == parent.frames.end() || (fate == parent.parts.end() && saved_part != kNoIndex)) return false;
    // A `sync` would wait for ever if this was its last arm, and so would a `race` that has no other left.
    const bool is_arm =
        saved_part == kNoIndex || first.procedure->details->parts[saved_part].kind == PartFacts::Kind::Arm;
    const bool has_other_arm = std::ranges::any_of(parent.parts, [&](const PartFate &other) {
      return other.part != kNoIndex && other.saved_frame == saved_.parent_frame &&
             parent.frames[other.frame].procedure->details->parts[other.part].kind == PartFacts::Kind::Arm;
    });
    if (!is_arm || (has_other_arm && parent.saved.frames[saved_.parent_frame].key().kind == "race" &&
                    key_of(parent.frames.back()).kind == "race"))
      return false;
    plan_.is_dropped = false;
    plan_.outer_frame = static_cast<std::size_t>(outer - parent.frames.begin());
    return lose({.home = outer->procedure}, "its arm is gone", "keep the arm");
  }

  /// Whether each stop is in the strand that it must be in. A wait that has moved into an arm leads to the
  /// statement around that, which then has to begin.
  bool fit_strands(Location &location, std::uint32_t part, WaitEntry &entry) const {
    for (std::size_t index = 0; index < location.stops.size(); ++index) {
      Stop &stop = location.stops[index];
      const std::uint32_t wanted = index == 0 ? part : kNoIndex;
      std::size_t state = stop.state;
      for (std::uint32_t around = kNoIndex; (around = part_around(*stop.procedure, state)) != wanted;) {
        if (around == kNoIndex || stop.procedure->details->parts[around].joined_at >= state) return false;
        state = stop.procedure->details->parts[around].joined_at;
      }
      if (state == stop.state) continue;
      stop.state = state;
      entry = {Entry::Begin, /*cancels_timer=*/true,
               "that is in an arm now, so the " + stop.procedure->outline.states[state].kind +
                   " around it begins"};
      location.stops.resize(index + 1);
    }
    return true;
  }

  void note_stale(const Location &location, const std::string &problem) {
    if (!plan_.stale) plan_.stale = trouble(location, problem, "");
  }

  /// Without a name, a wait that has moved cannot be told from one that has gone while another has come.
  void check_place(const Location &location) {
    const SavedFrame &saved = saved_.frames[next_];
    const ProcedureModel &home = *location.stops.front().procedure;
    if (plan_.stale || !saved.key().is_waiting() || !saved.key().label.empty() || location.last != next_ ||
        location.stops.size() > 1)
      return;
    const std::string name = name_of_wait(saved.procedure->outline, saved.key());
    if (find_named_wait(home.outline, name) ||
        !editions_.pairing(*saved.procedure, home, {*saved_.saved_class, type_}).has_moved(saved.state))
      return;
    plan_.stale =
        trouble(location, "that stands among other statements now, so some may be skipped or run twice",
                "put " + was(name) + " before the wait that takes its place");
  }

  bool is_cut_off(const Stop &stop) const {
    const SavedFrame &saved = saved_.frames[next_];
    const StateFacts *before = saved.procedure->facts_at(saved.state);
    const StateFacts *now = stop.procedure->facts_at(stop.state);
    return stop.procedure->outline.states[stop.state].is_waiting() && now != nullptr && !now->rests &&
           (before != nullptr ? before->rests
                              : saved.procedure->outline.statements != stop.procedure->outline.statements);
  }

  /// Returns false if the frame cannot even go on where it is.
  bool check_reach(const Location &location) {
    if (reach_.has(location.entered)) return true;
    const ProcedureModel *successor = type_.dispatch(*location.entered);
    const std::string problem = successor != location.entered ? successor->title() + " takes its place now"
                                : depth_ == 0
                                    ? "Main does not lead there now"
                                    : plan_.frames.back().procedure->title() + " does not call it now";
    if (depth_ > 0 && !key_of(plan_.frames.back()).callee.empty()) {
      const auto result_of = [](const ProcedureModel &of) { return of.summary ? of.summary->result : 0; };
      if (reach_.procedures.empty() || result_of(*reach_.procedures.front()) != result_of(*location.entered))
        return lose(location, problem + ", and its result is of no use", "");
    }
    note_stale(location, problem);
    return true;
  }

  WaitEntry decide_entry(const Location &location) {
    const SavedFrame &saved = saved_.frames[location.last];
    const PlannedFrame &frame = plan_.frames.back();
    const StateKey &key = key_of(frame);
    const StateFacts *facts = frame.procedure->facts_at(frame.state);
    if (location.last + 1 < saved_.frames.size()) {
      const bool takes_no_result = key.is_waiting() && key.kind != "wait" && facts != nullptr &&
                                   (key.callee.empty() || facts->awaits_other);
      if (!takes_no_result) return {};
      return {Entry::Begin, /*cancels_timer=*/true,
              "that does not call " + saved_.frames[location.last + 1].procedure->title() +
                  " now, which is dropped, and the wait begins"};
    }
    if (key.is_waiting() && saved.key().is_waiting()) {
      const ClassPair type{*saved_.saved_class, type_};
      WaitEntry entry =
          entry_for(saved, editions_.pairing(*saved.procedure, *frame.procedure, type).saved_key(saved.state),
                    saved_.has_timer, *frame.procedure, frame.state);
      if (entry.entry != Entry::Begin && saved.procedure->details &&
          editions_.saved.can_rest_alone(*saved.procedure, saved.state, type.saved) &&
          !editions_.current.can_rest_alone(*frame.procedure, frame.state, type_))
        entry = {Entry::Begin, /*cancels_timer=*/true,
                 "that is never without its callee now, so it begins again"};
      if (entry.remark.empty() && calls_another(saved, frame))
        entry.remark = "what that calls on EBegin may have changed, but the call is not made again";
      return entry;
    }
    // A frame that rests at its entry and could not have before is about to start again.
    const StateFacts *before = saved.procedure->facts_at(saved.state);
    const bool had_ended = before != nullptr
                               ? before->rests
                               : saved.procedure->outline.statements != frame.procedure->outline.statements;
    if (had_ended && facts != nullptr && !facts->rests)
      note_stale(location, "the code does not stop there now, and would go on only at the next event");
    return {};
  }

  /// Whether a wait that calls on `EBegin` has a new callee in the place of an old one.
  bool calls_another(const SavedFrame &saved, const PlannedFrame &frame) const {
    const StateFacts *before = saved.procedure->facts_at(saved.state);
    const StateFacts *now = frame.procedure->facts_at(frame.state);
    if (before == nullptr || now == nullptr ||
        (before->begin_actions & now->begin_actions & StateFacts::kCalls) == 0 ||
        saved.procedure->outline.statements[saved.key().place] ==
            frame.procedure->outline.statements[key_of(frame).place])
      return false;
    const Reach reach = editions_.current.reach_of_calls(*frame.procedure, frame.state, type_);
    std::vector<const ProcedureModel *> added = reach.procedures;
    bool has_lost = false;
    for (const ProcedureModel *old :
         editions_.saved.reach_of_calls(*saved.procedure, saved.state, *saved_.saved_class).procedures) {
      const std::vector<const ProcedureModel *> homes =
          editions_.homes_of(*old, {*saved_.saved_class, type_}, reach);
      has_lost = has_lost || std::ranges::none_of(homes, [&](const auto *home) { return reach.has(home); });
      for (const ProcedureModel *home : homes) std::erase(added, home);
    }
    return has_lost && !added.empty();
  }

  /// Whether a planned frame is in a loop over a container that none of its saved frames went over.
  bool has_other_range(const Location &location) const {
    std::vector<std::uint32_t> olds;
    for (std::size_t index = next_; index <= location.last; ++index) {
      const SavedFrame &saved = saved_.frames[index];
      if (const StateFacts *before = saved.procedure->facts_at(saved.state))
        olds.insert(olds.end(), before->ranges.begin(), before->ranges.end());
    }
    const ProcedureModel &old = *saved_.frames[next_].procedure;
    for (std::size_t index = depth_; index < plan_.frames.size() && !olds.empty(); ++index) {
      const ProcedureModel &procedure = *plan_.frames[index].procedure;
      const StateFacts *now = procedure.facts_at(plan_.frames[index].state);
      const bool has_same_shape =
          old.summary && procedure.summary && old.summary->shape == procedure.summary->shape;
      const auto is_new = [&](std::uint32_t range) { return std::ranges::count(olds, range) == 0; };
      if (now != nullptr && !has_same_shape && std::ranges::any_of(now->ranges, is_new)) return true;
    }
    return false;
  }

  /// Gives the planned frames their locals. If a helper cannot get them, its call is made instead.
  bool place_locals(const Location &location, WaitEntry &entry) {
    const std::size_t remark_count = plan_.remarks.size();
    std::size_t failed = 0;
    std::optional<std::pair<std::string, std::string>> problem = find_locals(location, entry.entry, failed);
    if (problem && failed > depth_) {
      const std::string callee = plan_.frames[depth_ + 1].procedure->name;
      plan_.frames.resize(depth_ + 1);
      plan_.remarks.resize(remark_count);
      const bool calls_on_entry = !key_of(plan_.frames.back()).callee.empty();
      if (calls_on_entry && !find_locals(location, Entry::Begin, failed)) {
        entry = {Entry::Begin, /*cancels_timer=*/true,
                 "that is in " + callee + " now, which is called anew since " + problem->first};
        problem.reset();
      }
    }
    return !problem || lose(location, problem->first, problem->second);
  }

  /// Returns a problem and its advice, and the planned frame that has it in `failed`.
  std::optional<std::pair<std::string, std::string>> find_locals(const Location &location, Entry entry,
                                                                 std::size_t &failed) {
    std::vector<NamedLocal> olds;
    std::vector<LocalSource> sources;
    for (std::size_t frame = next_; frame <= location.last; ++frame) {
      const SavedFrame &saved = saved_.frames[frame];
      for (NamedLocal &local : describe_locals(*saved.procedure, saved.state, saved.locals))
        olds.push_back(std::move(local));
      for (std::size_t local = 0; local < saved.locals.size(); ++local)
        sources.push_back({LocalSource::Kind::Saved, frame, local});
    }
    // Each frame takes from what the frames below it have left.
    std::vector<NamedLocal> left = olds;
    std::map<std::string, std::size_t> given;
    for (failed = depth_; failed < plan_.frames.size(); ++failed) {
      PlannedFrame &frame = plan_.frames[failed];
      const bool enters = entry != Entry::Nothing && failed + 1 == plan_.frames.size();
      if (enters && needs_entry_code(*frame.procedure, frame.state) &&
          !frame.procedure->facts_at(frame.state)->has_entry_code)
        return std::pair(
            "that has to begin again, and what stands in its parentheses cannot be worked out again",
            "use only constants, properties and locals that are also used after the wait there");
      const std::vector<KeptLocal> kept = frame.procedure->locals_at(frame.state);
      const std::vector<NamedLocal> news = current_locals(frame, kept);
      const std::vector<LocalMatch> matches = match_locals(left, news);
      frame.locals.assign(news.size(), {});
      std::map<std::string, std::size_t> taken;
      for (std::size_t index = 0; index < news.size(); ++index) {
        const NamedLocal &local = news[index];
        const std::string *argument = argument_for(local, location.stops[failed - depth_].call);
        const LocalMatch match =
            argument != nullptr && local.facts->former_names.empty()
                ? match_parameter(matches[index], left, *argument, *plan_.frames[failed - 1].procedure, given)
                : matches[index];
        const std::optional<std::size_t> &source = match.source;
        if (source) taken[local.name] = *source;
        LocalSource &planned = frame.locals[index] = source ? sources[*source] : LocalSource();
        // An await that is made again has no result yet.
        planned.is_needed = enters ? is_read_on_entry(frame, local.facts) ||
                                         (kept[index].is_needed && local.name != "es_result")
                                   : kept[index].is_needed;
        if (!source && local.facts != nullptr && local.facts->has_initial_value)
          planned.kind = LocalSource::Kind::Initializer;
        if (!planned.is_needed) continue;
        if (match.is_guess)
          plan_.remarks.push_back(
              {Remark::Kind::Converted, location.last,
               "its local '" + local.name + "' is taken to be the one that was '" + olds[*source].name + "'",
               "if it is, put " + was(olds[*source].name) + " before its declaration"});
        if (source) {
          check_value(location, olds[*source], local, failed, match.is_guess, planned);
          continue;
        }
        if (match.rival)
          return std::pair("the kept local '" + local.name + "' may have changed names with '" +
                               olds[*match.rival].name + "'",
                           "put " + was(olds[*match.rival].name) + " before its declaration if it has, and " +
                               was(local.name) + " if not");
        if (local.facts == nullptr || !local.facts->has_initial_value || argument != nullptr)
          return std::pair(
              "the save has no value for the kept local '" + local.name + "'",
              argument != nullptr
                  ? "if a saved local has its value, put [[was(\"that name\")]] before its declaration"
                  : advice_for(local));
        if (!local.facts->is_never_changed)
          plan_.remarks.push_back(
              {Remark::Kind::Added, location.last,
               "its local '" + local.name + "' is not in the save, so that has its initial value",
               "if it was renamed, put [[was(\"its old name\")]] before its declaration"});
      }
      for (const LocalMatch &match : matches)
        if (match.source) left[*match.source] = {"es_taken", left[*match.source].procedure};
      given = std::move(taken);
    }
    return std::nullopt;
  }

  /// For a local of a planned frame that has a saved value, which the new code may not have given it.
  void check_value(const Location &location, const NamedLocal &old, const NamedLocal &local,
                   std::size_t frame, bool is_reported, LocalSource &planned) {
    LocalChange change = change_of(old, saved_.frames[planned.frame].state, local, plan_.frames[frame].state);
    if (frame == depth_ && next_ > 0 && planned.frame == next_ &&
        has_other_argument(old, saved_.frames[next_ - 1], local, plan_.frames[frame - 1]))
      change.remark = "the argument for '" + local.name + "' has changed, but that keeps its saved value";
    if (change.takes_initial_value) planned.kind = LocalSource::Kind::Initializer;
    if (!change.remark.empty() && !is_reported)
      plan_.remarks.push_back({Remark::Kind::Stale, location.last, change.remark, kIgnore});
  }

  /// What a new call gives a parameter. Null if it is no parameter that the call gives.
  static const std::string *argument_for(const NamedLocal &local, const TransferFacts *call) {
    return call != nullptr && local.facts != nullptr && local.facts->parameter < call->arguments.size()
               ? &call->arguments[local.facts->parameter]
               : nullptr;
  }

  static std::string advice_for(const NamedLocal &local) {
    if (local.facts == nullptr) return "";
    const std::uint32_t place = local.facts->declaration.place;
    const auto gives_it = [&](const StateKey &state) { return state.is_wait() && state.place == place; };
    // An event or the result of an `await` takes no initialiser.
    if (place == kNoIndex ? local.facts->parameter == kNoIndex
                          : std::ranges::any_of(local.procedure->outline.states, gives_it))
      return "if it was renamed, put [[was(\"its old name\")]] before its declaration";
    return std::string("give it a constant ") +
           (local.facts->parameter == kNoIndex ? "initialiser" : "default") +
           ", or put [[was(\"its old name\")]] before its declaration";
  }

  Editions &editions_;
  StrandPlan &plan_;
  const SavedStrand &saved_;
  const ClassModel &type_;
  FrameLocator locator_;
  /// The saved frame to be placed, how many planned frames lie below it, and where those can lead.
  std::size_t next_ = 0;
  std::size_t depth_ = 0;
  Reach reach_;
};

/// What `Main` and the procedures that it jumps to do, taken together.
struct Life {
  bool is_known = false;
  bool can_end = false;
  bool sets_health = false;
  std::size_t wait_count = 0;
};

Life life_of(const Reach &reach) {
  Life life{.is_known = !reach.is_open, .can_end = reach.procedures.empty()};
  for (const ProcedureModel *procedure : reach.procedures) {
    // A schema without summaries still lists the waits.
    life.wait_count += procedure->summary
                           ? procedure->summary->wait_count
                           : std::ranges::count_if(procedure->outline.states, &StateKey::is_waiting);
    if (!procedure->summary) continue;
    life.can_end = life.can_end || procedure->summary->can_end;
    life.sets_health = life.sets_health || procedure->summary->sets_health;
  }
  return life;
}

bool has_any_wait(const ClassModel &type) {
  Reach all;
  for (const ClassModel *owner : type.lineage())
    for (const ProcedureModel &procedure : owner->procedures) all.procedures.push_back(&procedure);
  return type.has_unknown_base || life_of(all).wait_count > 0;
}

/// Whether a procedure that could end may have gained a wait after its last one, or in the place of a
/// `return`.
bool waits_longer(const ProcedureModel &before, const ProcedureModel &now) {
  return before.summary && now.summary && before.summary->can_end &&
         now.summary->wait_count > before.summary->wait_count &&
         (now.summary->last_wait != before.summary->last_wait ||
          std::ranges::count(now.outline.statements, now.summary->last_wait) > 1 ||
          now.summary->returned.size() < before.summary->returned.size());
}

/// The procedures that those of `reach` call, directly or not, at a wait that ends with its callee.
std::vector<const ProcedureModel *> awaited_from(const ProgramModel &program, const Reach &reach,
                                                 const ClassModel &type) {
  std::vector<const ProcedureModel *> all = reach.procedures;
  for (std::size_t next = 0; next < all.size(); ++next) {
    const ProcedureModel &caller = *all[next];
    for (std::size_t state = 0; caller.details && state < caller.outline.states.size(); ++state) {
      const StateFacts &facts = *caller.facts_at(state);
      if (!caller.outline.states[state].is_waiting() || facts.within != kNoIndex ||
          (caller.outline.states[state].callee.empty() && !facts.always_calls))
        continue;
      for (const ProcedureModel *callee : program.reach_of_calls(caller, state, type).procedures)
        if (std::ranges::count(all, callee) == 0) all.push_back(callee);
    }
  }
  return all;
}

/// Whether the way to the end of `Main` may have got longer, or been cut off, in a procedure on it.
bool has_more_to_do(const Editions &editions, const Reach &main, ClassPair type) {
  return std::ranges::any_of(
      awaited_from(editions.current, main, type.current), [&](const ProcedureModel *procedure) {
        const ProcedureModel *old = editions.counterpart_of(*procedure, type);
        const Life now = life_of(editions.current.with_jumps({{procedure}}, type.current));
        const bool is_callee = !main.has(procedure);
        if (old == nullptr || !old->summary)
          return is_callee && type.saved.is_described && old == nullptr && now.is_known && !now.can_end;
        if (!is_callee && waits_longer(*old, *procedure)) return true;
        const Life before = life_of(editions.saved.with_jumps({{old}}, type.saved));
        if (is_callee) return before.can_end && now.is_known && !now.can_end;
        // It jumps where it had returned.
        return old->summary->can_end && procedure->summary && !procedure->summary->can_end &&
               now.wait_count > before.wait_count;
      });
}

} // namespace

std::string Trouble::full_advice() const {
  if (is_restartable || restart.procedure == nullptr) return advice;
  return advice + (advice.empty() ? "" : ", or ") + "mark " + restart.procedure->title() + " [[restartable]]";
}

Patch::Patch(const ProgramModel &saved, const ProgramModel &current)
    : editions_(std::make_unique<Editions>(saved, current)) {}

Patch::~Patch() = default;

StrandPlan Patch::plan(SavedStrand strand) {
  StrandPlan plan{.saved = std::move(strand)};
  StrandPlanner(*editions_, plan).run();
  return plan;
}

Trouble unfit_local(const StrandPlan &plan, std::size_t frame, std::string problem) {
  const PlannedFrame &planned = plan.frames[frame];
  return with_restart({planned.saved_frame, std::move(problem),
                       "keep its type as it was, with any enum values, and add a local of the new one",
                       planned.procedure, planned.state},
                      plan, frame, planned.procedure);
}

std::optional<Trouble> Patch::check_ended(const ClassModel &saved, const ClassModel &current) const {
  const Reach reach = editions_->current.reach_of_main(current);
  const Life now = life_of(reach);
  if (!current.can_wait || !now.is_known || now.wait_count == 0) return std::nullopt;
  const Life before = life_of(editions_->saved.reach_of_main(saved));
  const bool could_not_wait =
      saved.is_described &&
      (!saved.can_wait || (before.is_known ? before.wait_count == 0 : !has_any_wait(saved)));
  // If the old code could not end either, an error has ended it.
  if (!could_not_wait && before.is_known && !before.can_end) return std::nullopt;
  if (!could_not_wait && now.can_end && !has_more_to_do(*editions_, reach, {saved, current}))
    return std::nullopt;
  const ProcedureModel *main = reach.procedures.front();
  return Trouble{.problem = now.can_end ? "it has more to wait for now" : "it does not end now",
                 .advice = "",
                 .procedure = main,
                 .restart = {.procedure = main},
                 .is_restartable = main->is_restartable};
}

std::string Patch::check_health(const ClassModel &saved, const ClassModel &current, bool has_ended) const {
  if (!current.has_health)
    return saved.has_health || !saved.is_described ? "has no health now, so the saved value is skipped" : "";
  if (saved.is_described)
    return saved.has_health ? "" : "has health now, which is not in the save and so is 0";
  return has_ended && life_of(editions_->current.reach_of_main(current)).sets_health
             ? "has a health of 0, perhaps because its class had none when it was saved"
             : "";
}

} // namespace es::detail

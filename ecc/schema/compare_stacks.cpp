#include "schema/compare_stacks.h"

#include "schema/lookup.h"
#include "schema/schema_model.h"

#include <es/detail/patch.h>

#include <fmt/format.h>

#include <set>

namespace ecc::schema {
namespace {

using es::detail::ClassModel;
using es::detail::kNoIndex;
using es::detail::ProcedureModel;
using es::detail::SavedFrame;
using es::detail::SavedStrand;
using es::detail::StateFacts;
using es::detail::StateKey;
using es::detail::StrandPlan;
using es::detail::Trouble;

const State &stateOf(const ProcedureModel &procedure, std::size_t state) {
  return SchemaModel::sourceOf(procedure).states[state];
}

bool hasStatement(const ProcedureModel &procedure, std::initializer_list<std::string_view> words) {
  es::detail::Fingerprint text;
  for (const std::string_view word : words) text.add(word);
  return std::ranges::count(procedure.outline.statements, text.value()) > 0;
}

/// Walks the calls of the shipped scripts, and has the loader's rules plan each stack that it comes to.
class StackComparison {
public:
  StackComparison(const Schema &shipped, const Schema &current, const LocalCheck &checkLocal)
      : shipped_(shipped), before_(shipped), now_(current), checkLocal_(checkLocal) {}

  std::vector<Finding> run() {
    std::vector<SavedStrand> entities;
    for (const Class &entity : shipped_.classes) {
      const auto derives = [&](const Class &other) { return baseOf(shipped_, other) == &entity; };
      const SavedStrand strand{before_.find_class(entity.name), now_.find_class(entity.name)};
      if (strand.current_class != nullptr && !entity.isFreeProcedure &&
          !(entity.isAbstract() && std::ranges::any_of(shipped_.classes, derives)))
        entities.push_back(strand);
      for (const ProcedureModel &procedure : strand.saved_class->procedures)
        for (std::size_t state = 0; procedure.details && state < procedure.outline.states.size(); ++state)
          if (procedure.facts_at(state)->awaits_other)
            awaited_.insert(procedure.outline.states[state].callee);
    }
    for (const SavedStrand &entity : entities) compareClass(entity);
    for (const SavedStrand &entity : entities) compareUnreached(entity);
    return std::move(findings_);
  }

private:
  void add(Finding finding) {
    if (messages_.insert(finding.message).second) findings_.push_back(std::move(finding));
  }

  void compareClass(SavedStrand strand) {
    seen_.clear();
    const ClassModel &saved = *strand.saved_class;
    compareEnded(saved, *strand.current_class);
    if (!saved.can_wait) return;
    for (const ProcedureModel *first : before_.reach_of_main(saved).procedures)
      visit(strand, *first, kNoIndex);
    strand.start = SavedStrand::Start::Awaited;
    for (const std::string &name : awaited_) {
      const ClassModel *holder = before_.find_class(name);
      const ProcedureModel *named = saved.find_inherited(name);
      if (named == nullptr && holder != nullptr && holder->holds_free_procedure)
        named = holder->find_own(name);
      if (named == nullptr) continue;
      for (const ProcedureModel *first : before_.with_jumps({{saved.dispatch(*named)}}, saved).procedures)
        visit(strand, *first, kNoIndex);
    }
  }

  /// A file that was not named may lead to a procedure, and an old schema does not tell what does.
  void compareUnreached(SavedStrand strand) {
    seen_.clear();
    strand.start = SavedStrand::Start::Unknown;
    const ClassModel &saved = *strand.saved_class;
    for (const ClassModel *owner : saved.lineage())
      for (const ProcedureModel &procedure : owner->procedures)
        if (saved.can_wait && (!procedure.summary || !reached_.contains(&procedure)) &&
            !isCalled_.contains({&saved, &procedure}) && saved.dispatch(procedure) == &procedure)
          visit(strand, procedure, kNoIndex);
  }

  /// Tries each state of the procedure that lies directly in `part`, on top of the strand's frames.
  void visit(SavedStrand strand, const ProcedureModel &procedure, std::uint32_t part) {
    reached_.insert(&procedure);
    if (strand.start != SavedStrand::Start::Unknown || !strand.frames.empty())
      isCalled_.insert({strand.saved_class, &procedure});
    // What becomes of a frame depends on its nearest callers, so one stack can stand for all with the same.
    std::vector<const void *> key{&procedure, part == kNoIndex ? nullptr : &procedure.details->parts[part]};
    if (strand.start == SavedStrand::Start::Awaited) key.push_back(nullptr);
    if (part != kNoIndex) key.push_back(&strand.parent->saved.frames[strand.parent_frame].key());
    for (std::size_t below = strand.frames.size(); below > 0 && strand.frames.size() - below < 2; --below)
      key.push_back(&strand.frames[below - 1].key());
    constexpr std::size_t kDeepestStack = 64;
    if (strand.frames.size() >= kDeepestStack || !seen_.insert(key).second) return;

    strand.frames.emplace_back();
    for (std::size_t state = 0; state < procedure.outline.states.size(); ++state) {
      const StateFacts *facts = procedure.facts_at(state);
      if (!stateOf(procedure, state).rests || (facts != nullptr && facts->within != part)) continue;
      SavedFrame &frame = strand.frames.back() = {&procedure, state, {}};
      for (const Variable &local : stateOf(procedure, state).locals) frame.locals.push_back(local.name);
      const std::vector<const ProcedureModel *> callees = calleesOf(frame, *strand.saved_class);
      if (canBeNewest(frame, *strand.saved_class))
        for (const bool hasTimer : timersAt(frame)) {
          strand.has_timer = hasTimer;
          judge(patch_.plan(strand));
        }
      for (const ProcedureModel *callee : callees) visit(strand, *callee, kNoIndex);
    }
  }

  std::vector<const ProcedureModel *> calleesOf(const SavedFrame &frame, const ClassModel &type) const {
    if (frame.procedure->summary)
      return before_.reach_of_calls(*frame.procedure, frame.state, type).procedures;
    const ProcedureModel *named = frame.procedure->owner->find_inherited(frame.key().callee);
    return named == nullptr ? std::vector<const ProcedureModel *>() : std::vector{type.dispatch(*named)};
  }

  bool canBeNewest(const SavedFrame &frame, const ClassModel &type) const {
    if (frame.procedure->summary) return before_.can_rest_alone(*frame.procedure, frame.state, type);
    // An old schema does not tell what a callee returns, so it is taken to be `EReturn`.
    const StateKey &key = frame.key();
    return !key.is_waiting() || calleesOf(frame, type).empty() ||
           (key.kind == "autocall" && !key.events.empty() && key.events.front() != "EReturn");
  }

  static std::vector<bool> timersAt(const SavedFrame &frame) {
    const StateFacts *facts = frame.procedure->facts_at(frame.state);
    if (facts == nullptr)
      return {frame.key().kind == "autowait" || std::ranges::count(frame.key().events, "ETimer") > 0};
    if (facts->is_timed) return facts->ends_on_timer ? std::vector{true} : std::vector{true, false};
    return {false};
  }

  static std::string placeOf(const SavedFrame &frame) {
    return fmt::format("a save in {} at {} (line {} when shipped)", frame.procedure->title(),
                       frame.key().describe(), stateOf(*frame.procedure, frame.state).line);
  }

  static Finding findingAt(const StrandPlan &plan, const ProcedureModel *procedure,
                           std::optional<std::size_t> state) {
    Finding finding;
    finding.owner = procedure != nullptr ? procedure->owner->name : plan.saved.current_class->name;
    finding.line = procedure == nullptr ? 0
                   : state              ? stateOf(*procedure, *state).line
                                        : SchemaModel::sourceOf(*procedure).line;
    return finding;
  }

  void report(const StrandPlan &plan, const Trouble &trouble, bool isLost) {
    const SavedFrame &frame = plan.saved.frames[trouble.saved_frame];
    Finding finding = findingAt(plan, trouble.procedure, trouble.state);
    finding.breaksSaves = isLost && !trouble.is_restartable;
    finding.message = fmt::format("{} would {}: {}", placeOf(frame),
                                  trouble.is_restartable ? "restart the procedure"
                                  : isLost               ? "be refused"
                                                         : "go on there",
                                  trouble.problem);
    finding.remedy = trouble.full_advice();
    if (finding.remedy.empty()) finding.remedy = "ignore this if that does no harm";
    add(std::move(finding));
  }

  /// Loses the oldest frame that has a local whose type may not hold the saved value.
  void checkLocals(StrandPlan &plan) {
    for (std::size_t index = 0; index < plan.frames.size(); ++index) {
      const es::detail::PlannedFrame &frame = plan.frames[index];
      for (std::size_t local = 0; local < frame.locals.size(); ++local) {
        const es::detail::LocalSource &source = frame.locals[local];
        if (!source.is_needed || source.kind != es::detail::LocalSource::Kind::Saved) continue;
        const SavedFrame &saved = plan.saved.frames[source.frame];
        const std::string problem = checkLocal_(
            stateOf(*saved.procedure, saved.state).locals[source.local], saved.procedure->owner->name,
            stateOf(*frame.procedure, frame.state).locals[local], frame.procedure->owner->name);
        if (problem.empty()) continue;
        plan.lost = es::detail::unfit_local(plan, index, problem);
        return;
      }
    }
  }

  void judge(StrandPlan plan) {
    checkLocals(plan);
    const bool restarts = plan.stale && plan.stale->is_restartable &&
                          (!plan.lost || plan.stale->saved_frame < plan.lost->saved_frame);
    if (plan.stale) report(plan, *plan.stale, /*isLost=*/false);
    if (plan.lost && !restarts) report(plan, *plan.lost, /*isLost=*/true);
    if (plan.saved.start == SavedStrand::Start::Unknown) checkStillCalled(plan);
    for (const es::detail::Remark &remark : plan.remarks) {
      const auto frame =
          std::ranges::find(plan.frames, remark.saved_frame, &es::detail::PlannedFrame::saved_frame);
      Finding finding = findingAt(plan, frame->procedure, frame->state);
      finding.message =
          fmt::format("{} would resume, and {}", placeOf(plan.saved.frames[remark.saved_frame]), remark.text);
      finding.remedy = remark.advice;
      add(std::move(finding));
    }
    for (const es::detail::PartFate &fate : plan.parts) {
      const ProcedureModel &procedure = *plan.saved.frames[fate.saved_frame].procedure;
      visit({plan.saved.saved_class,
             plan.saved.current_class,
             SavedStrand::Start::Nested,
             {},
             false,
             &plan,
             fate.saved_frame},
            procedure, fate.saved_part);
    }
  }

  static bool hasChanged(const ClassModel &saved, const ClassModel &current) {
    const auto texts = [](const ClassModel &type) {
      std::multiset<std::vector<std::uint32_t>> all;
      for (const ClassModel *owner : type.lineage())
        for (const ProcedureModel &procedure : owner->procedures) all.insert(procedure.outline.statements);
      return all;
    };
    return texts(saved) != texts(current);
  }

  /// An old schema does not tell what led to a frame, so all that can be asked is whether anything does now.
  void checkStillCalled(const StrandPlan &plan) {
    const ClassModel &type = *plan.saved.current_class;
    if (plan.frames.empty() || plan.saved.frames.front().procedure->summary ||
        !hasChanged(*plan.saved.saved_class, type))
      return;
    es::detail::Reach reach = now_.reach_of_main(type);
    for (std::size_t next = 0; next < reach.procedures.size() && !reach.is_open; ++next)
      for (const es::detail::TransferFacts &transfer : reach.procedures[next]->summary->transfers) {
        const ProcedureModel *target = now_.target_of(transfer, *reach.procedures[next], type);
        reach.is_open = reach.is_open || target == nullptr || !target->summary;
        if (!reach.has(target)) reach.procedures.push_back(target);
      }
    const es::detail::PlannedFrame &first = plan.frames.front();
    if (reach.has(first.procedure)) return;
    const ProcedureModel *main = type.find_inherited("Main");
    report(plan,
           {.problem = fmt::format("nothing leads a {} there now", type.name),
            .advice = "",
            .procedure = first.procedure,
            .state = first.state,
            .restart = {.procedure = main},
            .is_restartable = first.procedure->is_restartable || (main != nullptr && main->is_restartable)},
           /*isLost=*/false);
  }

  /// An old schema does not tell whether a `Main` could return or only jumped.
  static bool mayHaveEnded(const ClassModel &saved, const ClassModel &current) {
    const ProcedureModel *old = saved.find_inherited("Main");
    const ProcedureModel *main = current.find_inherited("Main");
    if (old == nullptr || old->summary || main == nullptr || !saved.can_wait) return true;
    if (old->outline.statements.empty())
      return !main->outline.statements.empty() ||
             std::ranges::all_of(saved.lineage(), [](const ClassModel *owner) {
               return std::ranges::all_of(owner->procedures,
                                          [](const auto &own) { return own.outline.statements.empty(); });
             });
    return old->outline.statements != main->outline.statements && hasStatement(*old, {"", "return", ";"}) &&
           !hasStatement(*old, {"loop", "TRUE"}) && !hasStatement(*old, {"loop", "true"}) &&
           !hasStatement(*old, {"", "Destroy", "(", ")", ";"}) && !hasStatement(*main, {"", "return", ";"});
  }

  void compareEnded(const ClassModel &saved, const ClassModel &current) {
    if (const std::string problem = patch_.check_health(saved, current, /*has_ended=*/false);
        !problem.empty())
      add({false, current.name, 0, current.name + " " + problem,
           "keep the base, or see to the health in Read_t or OnLostWait"});
    const std::optional<Trouble> trouble =
        mayHaveEnded(saved, current) ? patch_.check_ended(saved, current) : std::nullopt;
    if (!trouble) return;
    add({false, trouble->procedure->owner->name, SchemaModel::sourceOf(*trouble->procedure).line,
         fmt::format("a saved {} whose Main had returned would {}: {}", current.name,
                     trouble->is_restartable ? "restart it" : "stay inert", trouble->problem),
         trouble->is_restartable ? "ignore this if that does no harm" : trouble->full_advice()});
  }

  const Schema &shipped_;
  const SchemaModel before_;
  const SchemaModel now_;
  const LocalCheck &checkLocal_;
  es::detail::Patch patch_{before_, now_};
  /// The names of the procedures that entities await of each other.
  std::set<std::string> awaited_;
  /// What has been visited for the class at hand, for any class, and from a known caller for each class.
  std::set<std::vector<const void *>> seen_;
  std::set<const ProcedureModel *> reached_;
  std::set<std::pair<const ClassModel *, const ProcedureModel *>> isCalled_;
  std::set<std::string> messages_;
  std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> compareStacks(const Schema &shipped, const Schema &current,
                                   const LocalCheck &checkLocal) {
  return StackComparison(shipped, current, checkLocal).run();
}

} // namespace ecc::schema

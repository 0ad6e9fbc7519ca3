#include "saves/stack_loader.h"

#include <es/detail/activation.h>

namespace es::detail {
namespace {

using Note = LoadNote::Kind;

Note note_kind(Remark::Kind kind) {
  switch (kind) {
  case Remark::Kind::Added: return Note::Added;
  case Remark::Kind::Removed: return Note::Removed;
  case Remark::Kind::Converted: return Note::Converted;
  case Remark::Kind::Restarted: return Note::Restarted;
  default: return Note::Stale;
  }
}

std::string whereabouts(const ReadyPlan &plan, std::size_t saved_frame) {
  return formatted("rests at %s (line %u when saved)", plan.saved.frames[saved_frame].key().describe(),
                   plan.lines[saved_frame]);
}

bool is_nested(const Task *task) {
  return task != nullptr && (task->kind == Task::Kind::Arm || task->kind == Task::Kind::Branch);
}

void rescale(Task &task, const SavedClock &clock) {
  Task::Timer &timer = task.timer;
  if (!timer.is_set()) return;
  const double passed = static_cast<double>(clock.tick - timer.since) * task.root.time_scale;
  timer.left = (timer.left - passed) * clock.ratio;
  timer.since = clock.now();
  if (timer.is_running()) timer.due = clock.due(timer.due);
}

} // namespace

StackLoader::StackLoader(SaveReader &file, const SavedProgram &saved, Patch &patch, Core &core,
                         ValueReader &values, NoteTaker &notes, const LoadOptions &options,
                         const SavedClock &clock)
    : patch_(patch), core_(core), values_(values), notes_(notes), options_(options), clock_(clock),
      plans_(file, saved, patch, core, values), stacks_(file.chunk("STAK")), trees_(file.chunk("STRD")) {}

bool StackLoader::is_next(ByteReader &in, const CEntity &entity) const {
  if (in.done() || ByteReader(in).u32() != entity.en_ulID) return false;
  in.u32();
  return true;
}

void StackLoader::read(CEntity &entity, const ClassModel &saved_class, const ClassModel &current_class) {
  first_.entity = &entity;
  first_.plan = nullptr;
  first_.cut.reset();
  first_.stack.states.clear();
  first_.stack.locals.clear();
  if (is_next(stacks_, entity)) plans_.read(stacks_, first_.stack);
  SavedStrand strand{&saved_class, &current_class};
  if (is_next(trees_, entity)) return read_tasks(records_.emplace_back(first_), strand);

  Strand *own = StrandAccess::first_strand(entity);
  strand.has_timer = own != nullptr && TimerWheel::due_tick(*own).has_value();
  plan(first_, strand);
  if (first_.cut ||
      (first_.plan != nullptr && (first_.plan->entry != StrandPlan::Entry::Nothing ||
                                  first_.plan->cancels_timer || !first_.plan->remarks.empty()))) {
    records_.push_back(first_);
  } else if (first_.plan != nullptr) {
    values_.set_holder(entity);
    plans_.build(*first_.plan, first_.stack, first_.plan->frames.size(), *own);
  }
}

void StackLoader::read_tasks(Record &first, SavedStrand strand) {
  CEntity &entity = *first.entity;
  const std::vector<Task *> tasks = restorer_.rebuild(entity, trees_.part(trees_.u32()));
  first.task = tasks_of(entity);
  std::vector<Record *> all{&first};
  for (Task *task : tasks) {
    Record *parent = all.back();
    while (parent->task != task->parent) parent = parent->parent;
    all.push_back(&records_.emplace_back(Record{&entity, task, parent}));
    plans_.read(trees_, all.back()->stack);
    if (is_nested(task) && (all.back()->stack.states.empty() || task->frame >= parent->stack.states.size()))
      trees_.corrupt("an arm or a branch has no frame, or none around it");
  }
  for (const Record *record : all) {
    held_.emplace_back(record->task);
    if (clock_.is_rescaled()) rescale(*record->task, clock_);
  }
  for (Record *record : all) {
    const Record *parent = is_nested(record->task) ? record->parent : nullptr;
    strand.start = parent != nullptr           ? SavedStrand::Start::Nested
                   : record->parent != nullptr ? SavedStrand::Start::Awaited
                                               : SavedStrand::Start::Main;
    strand.has_timer = record->task->timer.is_set();
    strand.parent = parent == nullptr ? nullptr : parent->plan;
    strand.parent_frame = parent == nullptr ? 0 : record->task->frame;
    record->is_dropped = parent != nullptr && parent->is_dropped;
    if (!record->is_dropped) plan(*record, strand);
  }
}

void StackLoader::plan(Record &record, const SavedStrand &strand) {
  if (record.stack.states.empty()) return check_ended(record, strand);
  const ReadyPlan &plan = *(record.plan = &plans_.plan(strand, record.stack));
  if (is_nested(record.task)) {
    for (const Record *inner = &record; is_nested(inner->task); inner = inner->parent)
      if (inner->plan->is_dropped ||
          (inner->parent->cut && inner->plan->outer_frame >= inner->parent->cut->depth))
        record.is_dropped = true;
    if (record.is_dropped) return;
  }
  const std::optional<Trouble> unfit = plans_.find_unfit(plan, record.stack);
  const std::optional<Trouble> &lost = unfit ? unfit : plan.lost;
  if (is_destroyed(*record.entity)) {
    // It gets no more events, so its frames are not worth refusing a save for.
    if (lost) record.cut = Cut();
    return;
  }
  if (plan.stale && (!lost || plan.stale->saved_frame < lost->saved_frame) &&
      settle(record, *plan.stale, /*is_stale=*/true))
    return;
  if (lost) settle(record, *lost, /*is_stale=*/false);
}

void StackLoader::check_ended(Record &record, const SavedStrand &strand) {
  const CEntity &entity = *record.entity;
  if (record.parent != nullptr || is_destroyed(entity) ||
      !EntityAccess::has(entity, EntityAccess::kInitialized))
    return;
  const auto [entry, is_new] = ended_.try_emplace(strand.saved_class);
  if (is_new) entry->second = patch_.check_ended(*strand.saved_class, *strand.current_class);
  if (const std::optional<Trouble> &trouble = entry->second)
    settle(record, {strand.saved_class->name + "::Main", "", "its end", trouble->problem, /*is_stale=*/true},
           "had returned, but " + trouble->problem, *trouble);
}

Recovery StackLoader::decide(CEntity &entity, const LostWait &lost, const Trouble &trouble) const {
  const Recovery own = EntityAccess::work_on(entity, [&] { return entity.OnLostWait(lost); });
  if (own != Recovery::Undecided) return own;
  if (trouble.is_restartable) return Recovery::RestartProcedure;
  return options_.on_lost_wait ? options_.on_lost_wait(entity, lost) : Recovery::Undecided;
}

bool StackLoader::settle(Record &record, const Trouble &trouble, bool is_stale) {
  const SavedFrame &frame = record.plan->saved.frames[trouble.saved_frame];
  return settle(
      record,
      {frame.procedure->title(), frame.key().label, frame.key().describe(), trouble.problem, is_stale},
      whereabouts(*record.plan, trouble.saved_frame) + ", but " + trouble.problem, trouble);
}

bool StackLoader::settle(Record &record, const LostWait &lost, const std::string &story,
                         const Trouble &trouble) {
  CEntity &entity = *record.entity;
  const Recovery recovery = decide(entity, lost, trouble);
  if (recovery == Recovery::Undecided && lost.is_stale) {
    notes_.add(Note::Stale, lost.procedure,
               story + (record.plan == nullptr ? "; the entity stays inert" : "; it goes on there"));
    return false;
  }

  Record *cut = &record;
  const Restart &restart = trouble.restart;
  const Procedure *procedure = nullptr;
  bool is_awaited_gone = false;
  if (recovery == Recovery::RestartProcedure) {
    for (std::size_t level = 0; level < restart.outward; ++level) cut = cut->parent;
    procedure = restart.procedure == nullptr ? nullptr : &CurrentProgram::source_of(*restart.procedure);
    is_awaited_gone = cut->is_dropped = procedure == nullptr && cut->parent != nullptr;
    cut->cut = {restart.depth, procedure, restart.repeats_await};
  } else if (recovery == Recovery::RestartMain && StrandAccess::first_strand(entity) != nullptr) {
    for (; cut->parent != nullptr; cut = cut->parent) cut->is_dropped = true;
    procedure = EntityAccess::loaded_class(entity).main();
    cut->cut = {0, procedure};
  }
  if (procedure == nullptr && !is_awaited_gone) {
    const std::string advice = recovery == Recovery::Undecided ? trouble.full_advice() : trouble.advice;
    throw Error(formatted("%s #%u cannot resume: %s %s%s%s", entity.GetClass().name, entity.en_ulID,
                          lost.procedure, story, advice.empty() ? "" : "; ", advice));
  }
  const bool lacks_arguments = recovery == Recovery::RestartProcedure && procedure != nullptr &&
                               restart.procedure->summary && restart.procedure->summary->has_parameters &&
                               !restart.repeats_await;
  notes_.add(Note::Restarted, lost.procedure,
             is_awaited_gone ? story + ", so it is dropped and what awaits it goes on"
                             : formatted("%s, so %s::%s starts again%s", story, procedure->owner->name,
                                         procedure->name, lacks_arguments ? " with default arguments" : ""));
  return true;
}

void StackLoader::report(const Record &record) {
  const ReadyPlan &plan = *record.plan;
  for (const Remark &remark : plan.remarks) {
    const auto frame = std::ranges::find(plan.frames, remark.saved_frame, &PlannedFrame::saved_frame);
    if (!record.cut || static_cast<std::size_t>(frame - plan.frames.begin()) < record.cut->depth)
      notes_.add(note_kind(remark.kind), plan.saved.frames[remark.saved_frame].procedure->title(),
                 whereabouts(plan, remark.saved_frame) + ", and " + remark.text);
  }
}

std::vector<CEntity *> StackLoader::finish() {
  for (ByteReader *in : {&stacks_, &trees_})
    if (!in->done())
      in->corrupt(formatted("the ids do not rise, or there is no entity #%u", ByteReader(*in).u32()));
  for (Record &record : records_) {
    if (is_nested(record.task) && !record.is_dropped) {
      // A strand that was asked about later may have cut the one around this.
      const Record &parent = *record.parent;
      record.is_dropped = parent.is_dropped || (parent.cut && record.plan->outer_frame >= parent.cut->depth);
      record.task->frame = static_cast<std::uint32_t>(record.plan->outer_frame);
    }
    // A hook may have destroyed the entity.
    record.is_dropped = record.is_dropped || (record.task != nullptr && record.task->has_ended) ||
                        (record.parent != nullptr && record.cut && is_destroyed(*record.entity));
    Strand *strand =
        record.task != nullptr ? record.task->strand : StrandAccess::first_strand(*record.entity);
    if (record.is_dropped || record.plan == nullptr || strand == nullptr) continue;
    values_.set_holder(*record.entity);
    plans_.build(*record.plan, record.stack, record.cut ? record.cut->depth : record.plan->frames.size(),
                 *strand);
    if (!is_destroyed(*record.entity)) report(record);
  }
  for (Task *abandoned : restorer_.link()) drop(*abandoned);

  std::vector<CEntity *> restarted;
  for (const Record &record : records_) carry_out(record, restarted);
  for (const Record &record : records_)
    if (record.task != nullptr && record.parent == nullptr && has_tasks(*record.entity) &&
        !TaskRestorer::attach_frames(*record.entity))
      throw Error(formatted("%s #%u cannot resume: its frames do not fit its arms and branches",
                            record.entity->GetClass().name, record.entity->en_ulID));
  return restarted;
}

void StackLoader::cancel_timer(const Record &record) {
  if (record.task == nullptr) return core_.timers.cancel(*StrandAccess::first_strand(*record.entity));
  record.task->timer.reset();
  schedule_tasks(*record.entity);
}

void StackLoader::carry_out(const Record &record, std::vector<CEntity *> &restarted) {
  Task *task = record.task;
  if (task != nullptr && task->has_ended) return;
  if (record.is_dropped) return drop(*task);
  if (is_destroyed(*record.entity) || (record.plan == nullptr && !record.cut)) return;
  const StrandPlan::Entry entry = !record.cut                 ? record.plan->entry
                                  : record.cut->repeats_await ? StrandPlan::Entry::Begin
                                                              : StrandPlan::Entry::Nothing;
  if (record.cut || record.plan->cancels_timer) cancel_timer(record);
  if (task != nullptr && (record.cut || entry == StrandPlan::Entry::Begin)) {
    task->is_ready = false;
    if (Task *awaited = std::exchange(task->awaited, nullptr)) {
      awaited->awaiter = nullptr;
      drop(*awaited);
    }
  }
  Strand &strand = task != nullptr ? *task->strand : *StrandAccess::first_strand(*record.entity);
  if (entry != StrandPlan::Entry::Nothing) {
    const PlannedFrame &frame = record.plan->frames[StrandAccess::frames(strand).size() - 1];
    entries_.push_back({record.entity, task, StrandAccess::frames(strand).back().state,
                        frame.procedure->facts_at(frame.state)->has_entry_code,
                        entry == StrandPlan::Entry::Begin});
  } else if (record.cut) {
    StrandAccess::unwind(strand, static_cast<std::uint32_t>(record.cut->depth), core_.pool);
    StrandAccess::push(strand, record.cut->procedure->states.front(), core_.pool);
    if (task != nullptr) task->is_ready = true;
    restarted.push_back(record.entity);
  }
}

void StackLoader::drop(Task &task) {
  for (std::vector<Task *> open{&task}; !open.empty();) {
    Task &next = *open.back();
    open.pop_back();
    if (next.has_ended) continue;
    for_each_task(next, [&](const Task &inner) {
      if (inner.awaited != nullptr) open.push_back(inner.awaited);
    });
    if (next.awaiter != nullptr) make_ready(*next.awaiter);
    drop_task(next);
    schedule_tasks(next.entity);
  }
}

void StackLoader::enter_waits() {
  for (const Entry &entry : entries_) {
    CEntity &entity = *entry.entity;
    // What has run since may have moved it on.
    if (is_destroyed(entity) || (entry.task != nullptr && entry.task->has_ended)) continue;
    const std::span<const Frame> frames = StrandAccess::frames(
        entry.task != nullptr ? *entry.task->strand : *StrandAccess::first_strand(entity));
    if (frames.empty() || frames.back().state != entry.state) continue;
    EntityAccess::work_within(
        entity, [&] { Activation(core_).enter_again(entity, entry.task, entry.has_code, entry.goes_on); });
    schedule_tasks(entity);
  }
}

} // namespace es::detail

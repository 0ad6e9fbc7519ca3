// The part of a run that goes from one strand to another. It stays in one loop, so the native stack does not
// grow.
#include "strands/activation_inline.h"

namespace es::detail {

using Waits = StatePlace::Waits;

[[gnu::always_inline]] inline void Activation::switch_to(Task *task) {
  strand_ = task != nullptr ? task->strand : StrandAccess::first_strand(*entity_);
  if (task != nullptr && task->kind == Task::Kind::First) task = nullptr;
  if (task != nullptr) ++task->references;
  if (Task *former = std::exchange(task_, task)) release(*former);
  pace_ = Pace::Careful;
}

Task &Activation::running_task(const CEntity &entity) {
  const Activation *run = EntityAccess::core(entity).running_;
  return run != nullptr && run->entity_ == &entity && run->task_ != nullptr ? *run->task_ : *tasks_of(entity);
}

bool Activation::run_task(Task &task, const CEntityEvent &event) {
  entity_ = &task.entity;
  switch_to(&task);
  event_ = &event;
  direct_ = true;
  top_pace_ = core_.observer == nullptr ? Pace::Tasks : Pace::Careful;
  budget_ = core_.options.budget;
  try {
    const Verdict verdict = offer();
    if (verdict > Verdict::Taken) settle(verdict);
    return verdict != Verdict::Passed;
  } catch (...) {
    abandon();
    throw;
  }
}

void Activation::resume_task(Task &task) {
  const std::span<Frame> frames = StrandAccess::frames(*task.strand);
  if (!frames.empty() && frames.back().state->index == 0) return static_cast<void>(run_task(task, EVoid()));
  if (frames.empty() || place_of(*frames.back().state).waits != Waits::ForOther) return;
  ++frames.back().state;
  run_task(task, EInternal());
}

void Activation::enter_again(CEntity &entity, Task *task, bool has_entry_code, bool goes_on) {
  const CEntityEvent again(kEnterAgainCode);
  entity_ = &entity;
  switch_to(task);
  event_ = has_entry_code ? &again : begin_event_;
  direct_ = has_tasks(entity) || EntityAccess::has(entity, EntityAccess::kDispatchesDirectly);
  budget_ = core_.options.budget;
  try {
    const Verdict verdict = has_entry_code ? run_frame(stack().depth_ - 1, /*on_top=*/true) : offer();
    if (goes_on && verdict > Verdict::Taken) settle(verdict);
  } catch (...) {
    abandon();
    throw;
  }
}

void Activation::run_defer(Task *task, CEntity &entity, const State &body, void *locals) {
  entity_ = &entity;
  switch_to(task);
  event_ = begin_event_;
  state_ = &body;
  locals_ = locals;
  budget_ = core_.options.budget;
  // As with a destructor, there is nobody to throw to.
  try {
    core_.enter([&] { body.run(entity, *this); });
  } catch (...) {
    core_.failures.locate(entity, &body);
    core_.failures.record();
  }
}

void *Activation::es_outer_frame(std::uint32_t levels) const {
  const Task *task = task_;
  while (--levels > 0) task = task->parent;
  return task->outer_locals;
}

void Activation::es_expect(const Cleanup &cleanup) {
  constexpr int kMostCleanups = std::numeric_limits<std::uint16_t>::max();
  if (state_->procedure->cleanups.size() > kMostCleanups)
    fail(formatted("a procedure has more than %d defers and branches", kMostCleanups));
  // If a nested call has moved the frame on, what is pending there is not this code's to change.
  if (frame_is_there() || !locals_are_there()) StrandAccess::push_cleanup({state_, locals_}, cleanup);
}

bool Activation::es_undo(const Cleanup *kept) {
  const bool had_frame = locals_are_there();
  if (had_frame && !frame_is_there()) return false;
  undo_cleanups(*entity_, task_, {state_, locals_}, kept);
  return !had_frame || (frame_is_there() && locals_are_there());
}

void Activation::leave_stray_blocks(Verdict verdict) {
  if (!StrandAccess::has_cleanup({state_, locals_})) return;
  if (!locals_are_there())
    undo_cleanups(*entity_, task_, {state_, locals_}, nullptr);
  else if (verdict == Verdict::Taken && is_destroyed(*entity_))
    leave_all_blocks(*entity_);
}

[[gnu::always_inline]] inline Verdict Activation::go_on_at(const State &state) {
  index_ = stack().depth_ - 1;
  frame_ = &stack()[index_];
  frame_->state = &state;
  pace_ = top_pace_;
  return run_top();
}

[[gnu::always_inline]] inline Task &Activation::start_task(const State &state, const State &next) {
  Task *parent = node();
  Task &task = add_task(core_.pool, parent != nullptr ? *parent : root_task(*entity_),
                        state.place->in_branch ? Task::Kind::Branch : Task::Kind::Arm, index_);
  frame_->state = state_ = &next;
  task.outer_locals = frame_->locals;
  StrandAccess::retain(task.outer_locals);
  StrandAccess::start(task.own, state, core_.pool);
  return task;
}

[[gnu::always_inline]] inline Verdict Activation::fork() {
  if (!holds_top() || EntityAccess::has(*entity_, EntityAccess::kBeingDestroyed)) return Verdict::Taken;
  Task &task = start_task(*first_, *next_);
  task.is_starting = true;
  switch_to(&task);
  return go_on_at(*first_);
}

bool Activation::es_fork_asleep(const State &waiting, const State &next, TIME delay) {
  if (pace_ != Pace::Tasks || std::isnan(delay) || EntityAccess::has(*entity_, EntityAccess::kBeingDestroyed))
    return false;
  set_task_timer(core_, start_task(waiting, next), delay);
  return true;
}

Verdict Activation::es_join(const State &waiting) {
  if (!holds_top()) return Verdict::Taken;
  const Task *own = node();
  const bool waits = own != nullptr && has_arms(*own, index_);
  frame_->state = state_ = &waiting + (waits ? 0 : 1);
  if (core_.observer != nullptr)
    core_.observer->on_transition(*entity_, waits ? Transition::Wait : Transition::Resume);
  return waits ? Verdict::Taken : Verdict::Continue;
}

bool Activation::leave_arm(bool decides) {
  Task &arm = *task_;
  const HeldTask held(&arm);
  arm.is_starting = false;
  cancel_task(arm);
  const auto is_there = [&] {
    return !arm.parent->has_ended && stack().depth_ == arm.frame + 1 &&
           stack()[arm.frame].locals == arm.outer_locals;
  };
  switch_to(arm.parent);
  if (decides && is_there()) cancel_arms(*arm.parent, arm.frame);
  if (!is_there() || is_destroyed(*entity_)) return false;
  index_ = arm.frame;
  frame_ = &stack()[index_];
  state_ = frame_->state;
  return true;
}

[[gnu::always_inline]] inline Verdict Activation::end_arm() {
  if (!holds_top()) return Verdict::Taken;
  const bool was_starting = task_->is_starting;
  const bool is_branch = task_->kind == Task::Kind::Branch;
  if (is_branch && !was_starting) {
    pace_ = Pace::Careful;
    cancel_task(*task_);
    return Verdict::Taken;
  }
  const State *next = next_;
  if (!leave_arm(/*decides=*/next != nullptr)) return Verdict::Taken;
  if (next != nullptr) return go_on_at(*next);
  if (was_starting) return go_on_at(*state_);
  return place_of(*state_).waits == Waits::ForArms ? es_join(*state_) : Verdict::Taken;
}

[[gnu::always_inline]] inline Verdict Activation::after_rest() {
  task_->is_starting = false;
  const std::uint32_t index = task_->frame;
  // Before the switch, which may free the task.
  const bool is_there = !task_->parent->has_ended &&
                        StrandAccess::frames(*task_->parent->strand).size() == index + 1 &&
                        StrandAccess::frames(*task_->parent->strand).back().locals == task_->outer_locals;
  switch_to(task_->parent);
  // Whatever else has moved the frame on has left it at a wait.
  if (!is_there || stack()[index].state->awaits != nullptr ||
      EntityAccess::has(*entity_, EntityAccess::kBeingDestroyed))
    return Verdict::Taken;
  return go_on_at(*stack()[index].state);
}

Verdict Activation::settle_strands(Verdict verdict) {
  for (;; es_turn(0)) {
    if (verdict == Verdict::Fork)
      verdict = fork();
    else if (verdict == Verdict::EndArm)
      verdict = end_arm();
    else if (verdict <= Verdict::Taken && task_ != nullptr && task_->is_starting)
      verdict = after_rest();
    else
      return verdict;
  }
}

Verdict Activation::give() {
  if (stack().depth_ > 0 && place_of(*stack()[stack().depth_ - 1].state).waits == Waits::ForCallee)
    return Verdict::Continue;
  if (stack().depth_ == 0 && task_ != nullptr) {
    if (const Task *awaiter = task_->awaiter) {
      const Frame &frame = StrandAccess::frames(*awaiter->strand).back();
      place_of(*frame.state).take_result(frame.locals, const_cast<CEntityEvent &>(*event_));
    }
    cancel_task(*task_);
    return Verdict::Taken;
  }
  return carry(EReturn(), Verdict::Offer);
}

Verdict Activation::await_other(const State &waiting, CEntity *other, const Procedure *procedure,
                                const CEntityEvent &arguments) {
  if (!claim_frame()) return Verdict::Taken;
  if (other == nullptr || is_destroyed(*other) || EntityAccess::has(*other, EntityAccess::kBeingDestroyed)) {
    frame_->state = state_ = &waiting + 1;
    return Verdict::Continue;
  }
  if (&EntityAccess::core(*other) != &core_) fail("cannot await an entity of another world");
  if (procedure != nullptr && StrandAccess::first_strand(*other) == nullptr)
    fail(formatted("a %s cannot wait, and so cannot run %s", other->GetClass().name, procedure->name));
  if (EntityAccess::has(*entity_, EntityAccess::kBeingDestroyed)) return Verdict::Taken;
  const CEntityPointer held_entity(other);
  Task &awaiter = task_ != nullptr ? *task_ : root_task(*entity_);
  Task &task = add_task(core_.pool, root_task(*other), Task::Kind::Awaited, 0);
  const HeldTask held(&task);
  frame_->state = state_ = &waiting;
  awaiter.awaited = &task;
  task.awaiter = &awaiter;
  if (procedure != nullptr) {
    StrandAccess::push(task.own, procedure->states.front(), core_.pool);
    awaiter.is_calling = true;
    try {
      core_.enter([&] { Activation(core_).run_task(task, arguments); });
    } catch (...) {
      core_.failures.record();
      cancel_task(task);
    }
    awaiter.is_calling = false;
  }
  if (!frame_is_there() || !std::exchange(awaiter.is_ready, false)) return Verdict::Taken;
  stack()[index_].state = state_ = &waiting + 1;
  return Verdict::Continue;
}

} // namespace es::detail

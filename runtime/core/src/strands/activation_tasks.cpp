// The part of a run that goes from one strand to another. It stays in one loop, so the native stack does not
// grow.
#include "strands/activation_inline.h"

namespace es::detail {

using Waits = StatePlace::Waits;

void Activation::switch_to(Task *task) {
  if (task != nullptr && task->kind == Task::Kind::First) task = nullptr;
  if (task != nullptr) ++task->references;
  if (Task *former = std::exchange(task_, task)) release(*former);
  strand_ = task != nullptr ? task->strand : StrandAccess::first_strand(*entity_);
  simple_ = plain_ = false;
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
  if (frames.empty() || place_of(*frames.back().state).waits != Waits::ForOther) return;
  ++frames.back().state;
  run_task(task, EInternal());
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

void Activation::es_expect(const Cleanup &cleanup) { StrandAccess::set_cleanup({state_, locals_}, &cleanup); }

bool Activation::es_undo(const Cleanup *kept) {
  if (!frame_is_there()) return false;
  undo_cleanups(*entity_, task_, index_, kept);
  return frame_is_there() && stack().frames_[index_].locals == locals_;
}

Verdict Activation::go_on_at(const State &state) {
  stack().frames_[stack().depth_ - 1].state = &state;
  return run_frame(stack().depth_ - 1, /*on_top=*/true);
}

Verdict Activation::es_fork(const State &first, const State &next) {
  first_ = &first;
  next_ = &next;
  return Verdict::Fork;
}

Verdict Activation::fork() {
  if (!claim_frame() || EntityAccess::has(*entity_, EntityAccess::kBeingDestroyed)) return Verdict::Taken;
  Task &parent = task_ != nullptr ? *task_ : root_task(*entity_);
  Task &task = add_task(parent, place_of(*first_).in_branch ? Task::Kind::Branch : Task::Kind::Arm, index_);
  frame_->state = next_;
  task.outer_locals = frame_->locals;
  StrandAccess::retain(task.outer_locals);
  task.is_starting = true;
  StrandAccess::push(task.own, *first_, core_.pool);
  switch_to(&task);
  return go_on_at(*first_);
}

Verdict Activation::es_join(const State &waiting) {
  if (!claim_frame()) return Verdict::Taken;
  const Task *node = task_ != nullptr ? task_ : tasks_of(*entity_);
  const bool waits = node != nullptr && has_arms(*node, index_);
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
           stack().frames_[arm.frame].locals == arm.outer_locals;
  };
  switch_to(arm.parent);
  if (decides && is_there()) cancel_arms(*arm.parent, arm.frame);
  if (!is_there() || is_destroyed(*entity_)) return false;
  index_ = arm.frame;
  frame_ = &stack().frames_[index_];
  state_ = frame_->state;
  return true;
}

Verdict Activation::end_arm() {
  if (!claim_frame()) return Verdict::Taken;
  const bool was_starting = task_->is_starting;
  const bool is_branch = task_->kind == Task::Kind::Branch;
  if (is_branch && !was_starting) {
    cancel_task(*task_);
    return Verdict::Taken;
  }
  const State *next = next_;
  if (!leave_arm(/*decides=*/next != nullptr)) return Verdict::Taken;
  if (next != nullptr) return go_on_at(*next);
  if (was_starting) return go_on_at(*state_);
  return place_of(*state_).waits == Waits::ForArms ? es_join(*state_) : Verdict::Taken;
}

Verdict Activation::after_rest() {
  if (!std::exchange(task_->is_starting, false)) return Verdict::Taken;
  const HeldTask started(task_);
  const Task &task = *task_;
  switch_to(task.parent);
  const bool is_there = !task.parent->has_ended && stack().depth_ == task.frame + 1 &&
                        stack().frames_[task.frame].locals == task.outer_locals;
  // Whatever else has moved the frame on has left it at a wait.
  if (!is_there || stack().frames_[task.frame].state->awaits != nullptr ||
      EntityAccess::has(*entity_, EntityAccess::kBeingDestroyed))
    return task_ != nullptr ? after_rest() : Verdict::Taken;
  return go_on_at(*stack().frames_[task.frame].state);
}

Verdict Activation::give() {
  if (stack().depth_ > 0 && place_of(*stack().frames_[stack().depth_ - 1].state).waits == Waits::ForCallee)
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
  Task &task = add_task(root_task(*other), Task::Kind::Awaited, 0);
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
  stack().frames_[index_].state = state_ = &waiting + 1;
  return Verdict::Continue;
}

} // namespace es::detail

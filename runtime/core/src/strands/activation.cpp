#include "strands/activation_inline.h"

namespace es::detail {
namespace {

void notify(Core &core, const CEntity &entity, Transition transition) {
  if (core.observer != nullptr) [[unlikely]]
    core.observer->on_transition(entity, transition);
}

Transition transition_of(Verdict verdict) {
  if (verdict == Verdict::Jump) return Transition::Jump;
  return verdict == Verdict::Call ? Transition::Call : Transition::Return;
}

} // namespace

const CEntityEvent *EventSlot::hold_any(const CEntityEvent &event) {
  clear();
  const EventType *type = event.es_event_type();
  owned_ = type != nullptr && type->detail.size <= kCapacity ? type->detail.copy(storage_, event)
                                                             : const_cast<CEntityEvent &>(event).MakeCopy();
  return owned_;
}

void EventSlot::release() {
  CEntityEvent *event = std::exchange(owned_, nullptr);
  if (static_cast<void *>(event) == storage_)
    event->~CEntityEvent();
  else
    delete event;
}

Activation::Activation(Core &core)
    : core_(core), outer_(std::exchange(core.running_, this)), begin_event_(&core.begin_event_) {}

Activation::~Activation() {
  if (task_ != nullptr) release(*task_);
  core_.running_ = outer_;
}

void Activation::disturb(Core &core, const CEntity &entity) {
  for (Activation *run = core.running_; run != nullptr; run = run->outer_)
    if (run->entity_ == &entity) {
      run->pace_ = Pace::Careful;
      if (run->top_pace_ == Pace::OneStrand && has_tasks(entity)) run->top_pace_ = Pace::Tasks;
    }
}

bool Activation::frame_is_there() const {
  return strand_ != nullptr && stack().depth_ > index_ && stack()[index_].state == state_;
}

bool Activation::locals_are_there() const {
  return strand_ != nullptr && stack().depth_ > index_ && stack()[index_].locals == locals_;
}

/// Makes the running frame the top one. Returns false if a nested call has moved it on or removed it: the
/// code that is running is then a leftover, and what it asks for is ignored.
bool Activation::claim_frame() {
  if (!frame_is_there()) return false;
  if (!leave_frames(index_ + 1)) return false;
  frame_ = &stack()[index_];
  return frame_is_there();
}

inline bool Activation::leave_frames(std::uint32_t depth) {
  while (stack().depth_ > depth) {
    if (has_blocks_to_leave(node(), stack()[stack().depth_ - 1]))
      return detail::leave_frames(*entity_, task_, depth);
    StrandAccess::unwind(strand(), stack().depth_ - 1, core_.pool);
  }
  return true;
}

void Activation::set_timer(double delay) {
  if (has_tasks(*entity_))
    set_task_timer(core_, *node(), delay);
  else
    core_.set_timer(strand(), delay);
}

void Activation::cancel_timer() {
  if (has_tasks(*entity_))
    node()->timer.reset();
  else
    core_.timers.cancel(strand());
}

bool Activation::advance_carefully(const State &next, Step step) {
  verdict_ = Verdict::Taken;
  if (!claim_frame()) return false;
  frame_->state = state_ = &next;
  notify(core_, *entity_, step == Step::Wait ? Transition::Wait : Transition::Resume);
  // After a nested `Initialize`, the frame can be at the same wait with other locals.
  const bool same_locals = frame_->locals == nullptr || frame_->locals == locals_;
  pace_ = same_locals ? top_pace_ : Pace::Careful;
  verdict_ = step == Step::Wake ? Verdict::Continue : Verdict::Offer;
  return same_locals && (direct_ || step == Step::Wake);
}

Verdict Activation::es_sleep(const State &waiting, TIME delay) {
  if (pace_ != Pace::OneStrand) [[unlikely]]
    return sleep_carefully(waiting, delay);
  // Strands that wake together mostly sleep alike again.
  if (std::bit_cast<std::uint32_t>(delay) != latest_delay_) {
    latest_delay_ = std::bit_cast<std::uint32_t>(delay);
    latest_list_ = core_.timers.near_list(core_.fields.tick, core_.in_ticks(delay));
  }
  if (latest_list_ == nullptr || strand().en_lnInTimers.IsLinked() != FALSE) [[unlikely]]
    return sleep_carefully(waiting, delay);
  frame_->state = &waiting;
  if (!TimerWheel::try_append(strand(), *latest_list_)) [[unlikely]]
    return sleep_in_new_chunk();
  return Verdict::Taken;
}

/// Apart, so that `es_sleep` has no registers to save.
[[gnu::noinline]] Verdict Activation::sleep_in_new_chunk() {
  core_.timers.append_to_new_chunk(strand(), core_.fields.tick, *latest_list_);
  return Verdict::Taken;
}

[[gnu::noinline]] Verdict Activation::sleep_carefully(const State &waiting, TIME delay) {
  if (pace_ == Pace::Tasks) {
    set_task_timer(core_, *node(), delay);
    frame_->state = state_ = &waiting;
    return Verdict::Taken;
  }
  const Verdict verdict = es_wait(waiting, delay);
  // Where nobody can see the EBegin, it need not be offered.
  return direct_ ? Verdict::Taken : verdict;
}

[[gnu::noinline]] Verdict Activation::run_with_locals() { return run_top(); }

Verdict Activation::es_wait(const State &waiting, TIME delay) {
  if (!holds_top()) return Verdict::Taken;
  set_timer(delay);
  frame_->state = state_ = &waiting;
  notify(core_, *entity_, Transition::Wait);
  event_ = begin_event_;
  return Verdict::Offer;
}

bool Activation::es_stop(const State &after) {
  verdict_ = Verdict::Taken;
  if (!holds_top()) return false;
  cancel_timer();
  return es_wake(after);
}

void Activation::es_rest(const State &state) {
  if (frame_is_there()) stack()[index_].state = state_ = &state;
}

Verdict Activation::es_stop_in(const Procedure &procedure, std::uint32_t state) {
  if (!claim_frame()) return Verdict::Taken;
  cancel_timer();
  if (&procedure == state_->procedure) {
    frame_->state = &procedure.states[state];
  } else {
    StrandAccess::unwind(strand(), index_, core_.pool);
    StrandAccess::push(strand(), procedure.states[state], core_.pool);
  }
  notify(core_, *entity_, Transition::Resume);
  return Verdict::Continue;
}

[[gnu::always_inline]] inline bool Activation::apply(Verdict verdict) {
  if (!holds_top()) return false;
  if (verdict != Verdict::Call) {
    while (place_of(*state_).depth > 0)
      if (!leave_arm(/*decides=*/true)) return false;
    // A defer may start the entity again, or cancel the strand.
    if (!leave_frames(index_) || stack().depth_ != index_ || (task_ != nullptr && task_->has_ended))
      return false;
  }
  if (verdict < Verdict::Return) StrandAccess::push(strand(), target_->states.front(), core_.pool);
  if (!direct_) notify(core_, *entity_, transition_of(verdict));
  return true;
}

/// A call, or a return that has nothing to undo, which is most of them. Returns whether it was one.
[[gnu::always_inline]] inline bool Activation::apply_plainly(Verdict verdict) {
  StateStack &frames = stack();
  if (verdict == Verdict::Call && frames.depth_ < StrandAccess::capacity(frames)) {
    frame_[1] = {target_->states.data(), StrandAccess::new_locals(*target_, core_.pool)};
    ++frame_;
    index_ = frames.depth_++;
    return true;
  }
  const bool reaches_caller =
      index_ > 0 &&
      (verdict == Verdict::Return ||
       (verdict == Verdict::Give && place_of(*frame_[-1].state).waits == StatePlace::Waits::ForCallee));
  // The destructor of a local can run any code.
  if (!reaches_caller || (frame_->locals != nullptr && (state_->procedure->frame_type->destroy != nullptr ||
                                                        has_blocks_to_leave(node(), *frame_))))
    return false;
  if (frame_->locals != nullptr) StrandAccess::release(frame_->locals, core_.pool);
  --frame_;
  frames.depth_ = index_--;
  return true;
}

void Activation::settle(Verdict verdict) {
  while (verdict > Verdict::Taken || (task_ != nullptr && task_->is_starting)) {
    es_turn(0);
    if (pace_ != Pace::Careful && apply_plainly(verdict)) {
      verdict = run_top();
      if (verdict == Verdict::Passed) verdict = offer_below(std::min(index_, stack().depth_));
    } else if (verdict <= Verdict::Taken || verdict >= Verdict::Fork) {
      verdict = settle_strands(verdict);
    } else if (verdict >= Verdict::Jump && !apply(verdict)) {
      verdict = Verdict::Taken;
    } else if (verdict == Verdict::Give) {
      verdict = give();
    } else {
      // An override of `HandleEvent` sees only what goes to the first strand of an entity that has no other.
      const bool is_seen =
          !direct_ && verdict != Verdict::Continue && es_code() != kCarrierCode && !has_tasks(*entity_);
      verdict = is_seen ? relay() : offer();
    }
  }
  // The world's loops use one activation for many entities.
  if (task_ != nullptr) release(*std::exchange(task_, nullptr));
  slots_[0].clear();
  slots_[1].clear();
}

bool Activation::go_on_after(Verdict verdict) {
  if (verdict == Verdict::Passed) verdict = offer_below(std::min(index_, stack().depth_));
  if (verdict > Verdict::Taken) settle(verdict);
  return verdict != Verdict::Passed;
}

/// Passes the carried event through the virtual `HandleEvent`. If that reaches the base's, the event is
/// offered there, and whatever the frame asks for comes back here.
Verdict Activation::relay() {
  const CEntityEvent &event = *event_;
  if (core_.observer != nullptr) core_.observer->on_dispatch(*entity_, event);
  relaying_ = true;
  relayed_ = Verdict::Passed;
  entity_->HandleEvent(event);
  relaying_ = false;
  return relayed_;
}

bool Activation::take_relayed(Core &core, const CEntity &entity, const CEntityEvent &event, bool &taken) {
  Activation *run = core.running_;
  if (run == nullptr || !run->relaying_ || &entity != run->entity_ || &event != run->event_) return false;
  run->relaying_ = false;
  run->relayed_ = run->offer();
  taken = run->relayed_ != Verdict::Passed;
  return true;
}

void Activation::run_main(CEntity &entity, const Procedure &main, const CEntityEvent &event) {
  // With no stack, everything that the code asks for is ignored.
  entity_ = &entity;
  event_ = &event;
  budget_ = core_.options.budget;
  state_ = &main.states.front();
  locals_ = StrandAccess::new_locals(main, core_.pool);
  const HeldLocals held(locals_, core_.pool);
  try {
    state_->run(entity, *this);
  } catch (...) {
    core_.failures.locate(entity, state_);
    throw;
  }
}

/// A frame that threw between two waits has nowhere to resume, so it goes. One that threw in a handler keeps
/// waiting.
void Activation::remove_failed_frame() {
  core_.failures.locate(*entity_, state_);
  relaying_ = false;
  if (state_->awaits == nullptr && claim_frame()) {
    // The frames that await it, and the statements whose arm it is, can never go on either.
    for (;;) {
      if (place_of(*state_).depth > 0 && !place_of(*state_).in_branch) {
        if (!leave_arm(/*decides=*/true)) break;
      } else if (index_ > 0 && place_of(*stack()[index_ - 1].state).waits == StatePlace::Waits::ForCallee) {
        state_ = stack()[--index_].state;
      } else {
        leave_frames(index_);
        if (task_ != nullptr && stack().depth_ == 0) cancel_task(*task_);
        break;
      }
    }
  }
}

void Activation::abandon() {
  const State *const failed = state_;
  remove_failed_frame();
  // What was waiting for a failed strand to start still has to go on. It gets a new budget only once, since
  // it may be a loop that starts such strands.
  for (bool was_refilled = false; task_ != nullptr && task_->is_starting;) {
    if (budget_ < 0 && !std::exchange(was_refilled, true)) budget_ = core_.options.budget;
    try {
      settle(settle_strands(Verdict::Taken));
    } catch (...) {
      remove_failed_frame();
      core_.failures.record();
    }
  }
  // Again, since only the place of the latest exception is remembered.
  core_.failures.locate(*entity_, failed);
  if (task_ != nullptr) release(*std::exchange(task_, nullptr));
  slots_[0].clear();
  slots_[1].clear();
}

void Activation::exhaust(std::uint32_t line) const {
  throw Fault(formatted("runaway loop: more than %lld steps without a rest",
                        static_cast<long long>(core_.options.budget)),
              line);
}

} // namespace es::detail

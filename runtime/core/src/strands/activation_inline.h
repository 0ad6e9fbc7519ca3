// The part of a run that every event goes through, inline so that the world's loops make no calls but the one
// into the script.
#pragma once

#include "entities/entity_access.h"
#include "strands/tasks.h"

namespace es::detail {

[[gnu::always_inline]] inline Verdict Activation::run_frame(std::uint32_t index, bool on_top) {
  Frame &frame = stack()[index];
  frame_ = &frame;
  index_ = index;
  state_ = frame.state;

  pace_ = on_top ? top_pace_ : Pace::Careful;
  return frame.locals == nullptr ? state_->run(*entity_, *this) : run_with_locals();
}

/// Runs the frame that `frame_` points to.
[[gnu::always_inline]] inline Verdict Activation::run_top() {
  state_ = frame_->state;
  if (frame_->locals == nullptr) return state_->run(*entity_, *this);
  locals_ = frame_->locals;
  StrandAccess::retain(locals_);
  const HeldLocals held(locals_, core_.pool);
  const Verdict verdict = state_->run(*entity_, *this);
  if (pace_ == Pace::Careful) [[unlikely]]
    leave_stray_blocks(verdict);
  return verdict;
}

inline Task *Activation::node() const { return task_ != nullptr ? task_ : tasks_of(*entity_); }

[[gnu::always_inline]] inline Verdict Activation::offer_below(std::uint32_t index) {
  const std::uint64_t bit = event_bit(es_code());
  while (index-- > 0) {
    if ((stack()[index].state->events & bit) == 0) continue;
    const Verdict verdict = run_frame(index, index + 1 == stack().depth_);
    if (verdict != Verdict::Passed) return verdict;
    // A handler that passes may have changed the stack first.
    index = std::min(index, stack().depth_);
  }
  return Verdict::Passed;
}

[[gnu::always_inline]] inline Verdict Activation::offer() { return offer_below(stack().depth_); }

[[gnu::always_inline]] inline bool Activation::run(CRationalEntity &entity, const CEntityEvent &event,
                                                   unsigned bit, bool direct) {
  StateStack &frames = entity.en_stslStateStack;
  std::uint32_t index = frames.depth_;
  if (index-- == 0) [[unlikely]]
    return false;
  Frame *frame = &frames.first_;
  if (frame->state == nullptr) frame = static_cast<Frame *>(frame->locals) + index;
  const Pace top_pace = direct ? Pace::OneStrand : Pace::Careful;
  Pace pace = top_pace;
  if ((frame->state->events >> bit & 1) == 0) [[unlikely]] {
    pace = Pace::Careful;
    do {
      if (index-- == 0) return false;
    } while (((--frame)->state->events >> bit & 1) == 0);
  }

  // This is `offer`, but for keeping all in registers up to the first call, which mostly is the only one.
  const Frame running = *frame;
  entity_ = &entity;
  strand_ = &entity;
  event_ = &event;
  frame_ = frame;
  state_ = running.state;
  index_ = index;
  direct_ = direct;
  top_pace_ = top_pace;
  pace_ = pace;
  budget_ = core_.options.budget;
  try {
    Verdict verdict{};
    if (running.locals == nullptr) [[likely]]
      verdict = running.state->run(entity, *this);
    else
      verdict = run_with_locals();
    if (verdict == Verdict::Taken) [[likely]]
      return true;
    return go_on_after(verdict);
  } catch (...) {
    abandon();
    throw;
  }
}

} // namespace es::detail

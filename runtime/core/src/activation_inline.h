// The part of a run that every event goes through, inline so that the world's loops make no calls but the one
// into the script.
#pragma once

#include "core.h"
#include "stack_access.h"

namespace es::detail {

[[gnu::always_inline]] inline Verdict Activation::run_frame(std::uint32_t index, bool on_top) {
  Frame &frame = stack_->frames_[index];
  frame_ = &frame;
  index_ = index;
  state_ = frame.state;
  locals_ = frame.locals;
  plain_ = direct_ && on_top;
  if (locals_ == nullptr) return state_->run(*entity_, *this);
  StackAccess::retain(locals_);
  const HeldLocals held(locals_, core_.pool);
  return state_->run(*entity_, *this);
}

[[gnu::always_inline]] inline Verdict Activation::offer() {
  if (stack_->depth_ == 0) [[unlikely]]
    return Verdict::Passed;
  Verdict verdict = run_frame(stack_->depth_ - 1, /*on_top=*/true);
  // A handler that passes may have changed the stack first.
  while (verdict == Verdict::Passed && index_ > 0 && stack_->depth_ > 0)
    verdict = run_frame(std::min(index_, stack_->depth_) - 1, /*on_top=*/false);
  return verdict;
}

[[gnu::always_inline]] inline bool Activation::run(CRationalEntity &entity, const CEntityEvent &event,
                                                   bool direct) {
  entity_ = &entity;
  stack_ = &entity.en_stslStateStack;
  event_ = &event;
  direct_ = direct;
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

} // namespace es::detail

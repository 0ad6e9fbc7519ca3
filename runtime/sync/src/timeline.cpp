#include "timeline.h"

#include <es/saves.h>

namespace es::sync::detail {

void Timeline::restart() {
  tick_ = world_.now();
  guesses_ = 0;
  past_.clear();
  start_recording();
}

void Timeline::load(std::span<const std::byte> save, bool is_rewind, const es::detail::SystemRoll *systems) {
  es::load(world_, save, {.other_tick_rate = OtherTickRate::Refuse});
  if (systems != nullptr) es::detail::follow_system_roll(world_.script_world(), *systems);
  tick_ = world_.now();
  guesses_ = 0;
  past_.clear();
  if (!is_rewind || !recorder_ || !recorder_->cut_after(tick_)) start_recording();
}

void Timeline::require_untouched() const {
  if (world_.now() != tick_ + guesses_)
    throw Error("the world is at tick " + std::to_string(world_.now()) +
                ", but its session left it at tick " + std::to_string(tick_ + guesses_) +
                "; only a host may tick or load it, and must then resync()");
}

void Timeline::remember() {
  if (rewind_ticks_ == 0) return;
  Snapshot snapshot;
  // One with this tick is left over from a tick that was refused.
  if (!past_.empty() && past_.back().tick() == tick_) past_.pop_back();
  if (past_.size() == rewind_ticks_) {
    snapshot = std::move(past_.front());
    past_.pop_front();
  }
  snapshot.take(world_);
  past_.push_back(std::move(snapshot));
}

std::exception_ptr Timeline::advance(const TickInput &input) {
  drop_guesses();
  remember();
  std::exception_ptr failure;
  try {
    sync::tick(world_, input);
  } catch (const Error &) {
    if (world_.now() == tick_) throw;
    failure = std::current_exception();
  }
  ++tick_;
  state_ = nullptr;
  try {
    if (recorder_ && recorder_->add(input)) recorder_->check(state());
  } catch (const Error &) {
    if (!failure) failure = std::current_exception();
  }
  return failure;
}

SharedState Timeline::state() {
  if (!state_) state_ = std::make_shared<CheckedState>(world_);
  return state_;
}

void Timeline::guess(const TickInput &input) {
  if (guesses_ == 0) certain_.take(world_);
  try {
    sync::tick(world_, input);
  } catch (const Error &) {
    // A script that fails in earnest is reported when its tick becomes certain.
    if (world_.now() == tick_ + guesses_) throw;
  }
  ++guesses_;
}

void Timeline::drop_guesses() {
  if (guesses_ == 0) return;
  certain_.restore(world_);
  guesses_ = 0;
}

void Timeline::rewind(std::int64_t ticks) {
  if (ticks == 0) return;
  const auto target = past_.begin() + (reach() - ticks);
  target->restore(world_);
  past_.erase(target, past_.end());
  tick_ -= ticks;
  if (recorder_ && !recorder_->cut_after(tick_)) start_recording();
}

void Timeline::record(RecordingPlan plan, bool now) {
  if (now) {
    drop_guesses();
    recorder_ = Recorder(world_, plan);
  }
  recording_ = plan;
}

void Timeline::start_recording() {
  recorder_.reset();
  if (recording_) recorder_.emplace(world_, *recording_);
}

Demo Timeline::demo() const {
  if (!recorder_)
    throw Error(recording_ ? "there is no demo, since the session has no world to record yet"
                           : "there is no demo; call record() first");
  if (!recorder_->ends_unchecked() || guesses_ != 0 || world_.now() != tick_) return recorder_->demo();
  Recorder finished = *recorder_;
  finished.check(std::make_shared<CheckedState>(world_));
  return finished.demo();
}

} // namespace es::sync::detail

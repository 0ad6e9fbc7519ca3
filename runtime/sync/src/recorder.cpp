#include "recorder.h"

#include <es/saves.h>

namespace es::sync::detail {

Recorder::Recorder(World &world, RecordingPlan plan)
    : data_{.first_tick = world.now(), .start = save(world), .inputs = {}, .checks = {Check()}},
      check_every_(plan.check_every), kind_(plan.kind) {
  check(std::make_shared<CheckedState>(world));
}

bool Recorder::add(const TickInput &input) {
  data_.inputs.push_back(input);
  data_.checks.emplace_back();
  return check_every_ != 0 && data_.inputs.size() % check_every_ == 0;
}

void Recorder::check(SharedState state) {
  if (kind_ == DemoKind::Compact) {
    data_.checks.back() = {Check::Kind::Hash, state->hash, {}};
    return;
  }
  data_.checks.back() =
      checked_ ? Check{Check::Kind::Changes, state->hash, state->image.changes_since(checked_->image)}
               : Check{Check::Kind::Whole, state->hash, state->image.changes_since({})};
  if (checked_) state->image.learn_shapes_of(checked_->image);
  checked_ = std::move(state);
}

bool Recorder::cut_after(std::int64_t tick) {
  const std::int64_t kept = tick - data_.first_tick;
  if (kept < 0 || kept > std::ssize(data_.inputs)) return false;
  data_.inputs.resize(kept);
  data_.checks.resize(kept + 1);
  checked_ = nullptr;
  return true;
}

} // namespace es::sync::detail

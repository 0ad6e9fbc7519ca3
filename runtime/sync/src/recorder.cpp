#include "recorder.h"

#include <es/saves.h>

namespace es::sync::detail {

Recorder::Recorder(World &world, int check_every)
    : data_{world.now(), save(world), {}, {Check()}}, check_every_(check_every) {
  check(std::make_shared<const Fields>(state_fields(world)));
}

bool Recorder::add(const TickInput &input) {
  data_.inputs.push_back(input);
  data_.checks.emplace_back();
  return check_every_ != 0 && data_.inputs.size() % check_every_ == 0;
}

void Recorder::check(std::shared_ptr<const Fields> fields) {
  data_.checks.back() =
      checked_ ? Check{Check::Kind::Changes, checksum(*fields), write_changes(*checked_, *fields)}
               : Check{Check::Kind::Whole, checksum(*fields), write_changes({}, *fields)};
  checked_ = std::move(fields);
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

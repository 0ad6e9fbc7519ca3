#pragma once

#include "demo_data.h"
#include "field_changes.h"

namespace es::sync::detail {

/// Builds a demo as a world ticks.
class Recorder {
public:
  /// Starts from the world's present state.
  Recorder(World &world, int check_every);

  /// Notes a tick that has just run. Returns whether a check of it is due.
  bool add(const TickInput &input);
  void check(std::shared_ptr<const Fields> fields);
  /// Forgets what came after a tick. Returns false, and does nothing, if the demo does not hold that tick.
  bool cut_after(std::int64_t tick);

  /// Whether the demo has checks, but none of its last tick.
  bool ends_unchecked() const { return check_every_ != 0 && data_.checks.back().kind == Check::Kind::None; }
  Demo demo() const { return Demo(data_); }

private:
  DemoData data_;
  std::size_t check_every_;
  /// Those of the last check, or null if they are not at hand.
  std::shared_ptr<const Fields> checked_;
};

} // namespace es::sync::detail

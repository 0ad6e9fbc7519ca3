#pragma once

#include <es/pacer.h>
#include <es/world.h>

#include <chrono>
#include <string>

namespace es::detail {

/// Keeps real time for a run under `--watch`, and knows when that has been asked to end.
class WatchedRun {
public:
  WatchedRun(std::string folder, const World &world);

  /// Sleeps until the next tick is due. Returns false if the run was interrupted, or ecc has gone.
  bool await_tick();

private:
  using Clock = std::chrono::steady_clock;

  bool is_over() const;

  std::string folder_;
  long parent_;
  Pacer pacer_;
  Clock::time_point last_look_ = Clock::now();
  int due_ = 0;
};

} // namespace es::detail

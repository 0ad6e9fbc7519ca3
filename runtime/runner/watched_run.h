#pragma once

#include <es/detail/watch_protocol.h>

#include <es/world.h>

#include <chrono>
#include <limits>
#include <string>

namespace es::detail {

/// One program's part of a run under `--watch`: it keeps real time, and passes the world on when asked.
class WatchedRun {
public:
  WatchedRun(std::string folder, World &world);

  /// Whether an earlier program has left a world at `save_path()`.
  bool is_continued() const { return is_continued_; }
  std::string save_path() const { return folder_ + "/world.sav"; }

  /// Without this the run goes on until it is interrupted. It holds for the later programs too.
  void end_after(std::int64_t ticks);
  /// Sleeps until the next tick is due. Returns false if the run is over, or ecc has gone.
  bool await_tick();

  /// True once for each request.
  bool take_handover_request() const;
  /// Throws `es::Error` if the world cannot be saved.
  void hand_over() const;

  void note_failure() { has_failed_ = true; }
  /// In this program or an earlier one.
  bool has_failed() const { return has_failed_; }

private:
  using Clock = std::chrono::steady_clock;

  std::string progress_path() const { return folder_ + "/progress"; }

  std::string folder_;
  World &world_;
  long parent_;
  Clock::time_point due_ = Clock::now();
  std::int64_t last_tick_ = std::numeric_limits<std::int64_t>::max();
  bool has_failed_ = false;
  bool is_continued_ = false;
};

} // namespace es::detail

#pragma once

#include "recorder.h"

#include <es/shared/rollback.h>
#include <es/snapshot.h>

#include <deque>
#include <exception>

namespace es::sync::detail {

/// A world's way through time, whoever decides its inputs: the past that can be rewound or is recorded, the
/// tick that is certain, and the guesses beyond it.
class Timeline {
public:
  Timeline(World &world, int rewind_ticks) : world_(world), rewind_ticks_(rewind_ticks), tick_(world.now()) {}

  World &world() const { return world_; }
  std::int64_t tick() const { return tick_; }

  /// Takes the world as it is now for certain, with no past. A recording starts again.
  void restart();
  /// Loads a save. If that is of a recorded tick and `is_rewind`, the recording goes on from there.
  /// `systems` says which were running when it was made.
  void load(std::span<const std::byte> save, bool is_rewind, const es::detail::SystemRoll *systems = nullptr);
  /// Throws unless the world is at the tick where this left it.
  void require_untouched() const;

  /// Runs a tick for certain. If it throws, none ran. What failed in a tick that did run is returned, for the
  /// caller to throw once it has told whom it must.
  [[nodiscard]] std::exception_ptr advance(const TickInput &input);
  /// Of the tick that `advance` has just run.
  SharedState state();

  /// Runs a tick that `drop_guesses` undoes.
  void guess(const TickInput &input);
  void drop_guesses();

  /// How many ticks `rewind` can undo.
  std::int64_t reach() const { return past_.empty() ? 0 : tick_ - past_.front().tick(); }
  void rewind(std::int64_t ticks);

  /// Starts at the next `load` if not `now`.
  void record(RecordingPlan plan, bool now);
  Demo demo() const;

private:
  void remember();
  void start_recording();

  World &world_;
  std::size_t rewind_ticks_;
  std::int64_t tick_;
  SharedState state_;
  /// The states before each of the last ticks.
  std::deque<Snapshot> past_;
  Snapshot certain_;
  int guesses_ = 0;
  std::optional<RecordingPlan> recording_;
  std::optional<Recorder> recorder_;
};

} // namespace es::sync::detail

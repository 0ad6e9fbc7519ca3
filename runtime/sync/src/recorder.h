#pragma once

#include "bytes.h"
#include "demo_data.h"

namespace es::sync::detail {

/// The state of one tick, which those who check it share.
struct CheckedState {
  explicit CheckedState(World &world) : image(StateImage::of(world)), hash(image.hash()) {}

  StateImage image;
  std::uint64_t hash;
};
using SharedState = std::shared_ptr<CheckedState>;

struct RecordingPlan {
  int check_every;
  DemoKind kind;
};

/// Builds a demo as a world ticks.
class Recorder {
public:
  /// Starts from the world's present state.
  Recorder(World &world, RecordingPlan plan);

  /// Notes a tick that has just run. Returns whether a check of it is due.
  bool add(const TickInput &input);
  void check(SharedState state);
  /// Forgets what came after a tick. Returns false, and does nothing, if the demo does not hold that tick.
  bool cut_after(std::int64_t tick);

  /// Whether the demo has checks, but none of its last tick.
  bool ends_unchecked() const { return check_every_ != 0 && data_.checks.back().kind == Check::Kind::None; }
  Demo demo() const { return Demo(data_); }

private:
  DemoData data_;
  std::size_t check_every_;
  DemoKind kind_;
  /// That of the last check, or null if it is not at hand.
  SharedState checked_;
};

} // namespace es::sync::detail

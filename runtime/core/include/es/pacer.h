#pragma once

namespace es {

class World;

/// Turns real time into ticks. It reads no clock, and is no part of the world's state.
///
///     for (int due = pacer.advance(seconds_since_last_frame); due > 0; --due) world.tick();
///     draw(pacer.ratio());
class Pacer {
public:
  /// One `advance` asks for at most `longest_frame` seconds of real time, and forgets the rest. So a stall,
  /// or ticks that take longer than they last, slow the game down rather than pile up.
  explicit Pacer(const World &world, double longest_frame = 0.25);

  /// How many ticks are due after so many more seconds. A negative time, or one that is no number, is none.
  int advance(double seconds);
  /// From 0 up to 1: how far to blend from the state before the last tick to the state after it.
  float ratio() const;
  /// The real time until the next tick is due, for a host that sleeps. It is infinite at speed 0.
  double seconds_to_next_tick() const;

  /// Game seconds for each real one: 0.25 is slow motion, and 0 a pause. Ticks keep their length, so the game
  /// plays out the same. Throws `es::Error` unless the speed is finite and not negative.
  void set_speed(double speed);
  double speed() const { return speed_; }

private:
  double tick_length_;
  double longest_frame_;
  double speed_ = 1;
  /// The part of a tick that has passed and has not been run.
  double owed_ = 0;
};

} // namespace es

#include <es/pacer.h>

#include <es/world.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace es {

Pacer::Pacer(const World &world, double longest_frame)
    : tick_length_(world.tick_length()), longest_frame_(longest_frame) {
  if (std::isnan(longest_frame) || longest_frame <= 0)
    throw Error("the longest frame must be a positive time");
}

int Pacer::advance(double seconds) {
  // Frames of just one tick must not give none and then two because of rounding.
  constexpr double kTolerance = 1e-6;
  constexpr double kMostTicks = 1e9;
  if (seconds > 0 && speed_ > 0)
    owed_ = std::min(owed_ + (std::min(seconds, longest_frame_) * speed_ / tick_length_), kMostTicks);
  const double due = std::floor(owed_ + kTolerance);
  owed_ -= due;
  return static_cast<int>(due);
}

float Pacer::ratio() const { return static_cast<float>(std::max(owed_, 0.0)); }

double Pacer::seconds_to_next_tick() const {
  return speed_ > 0 ? (1 - owed_) * tick_length_ / speed_ : std::numeric_limits<double>::infinity();
}

void Pacer::set_speed(double speed) {
  if (!std::isfinite(speed) || speed < 0) throw Error("the speed must be a number of 0 or more");
  speed_ = speed;
}

} // namespace es

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace es::detail {

/// Leaves room to add the longest delay.
inline constexpr std::int64_t kLastTick = std::int64_t{1} << 62;

/// Turns the ticks of a save into those of a world that may run at another rate.
struct SavedClock {
  bool is_rescaled() const { return ratio != 1; }
  std::int64_t now() const {
    return is_rescaled() ? within_range(std::round(static_cast<double>(tick) * ratio)) : tick;
  }
  /// What was yet to come still is, and comes no earlier than it would have.
  std::int64_t due(std::int64_t saved) const {
    if (!is_rescaled()) return saved;
    if (saved <= tick) return now();
    constexpr double kTolerance = 1e-6;
    const std::int64_t left = within_range(std::ceil(static_cast<double>(saved - tick) * ratio - kTolerance));
    return now() + std::clamp<std::int64_t>(left, 1, kLastTick / 2);
  }

  /// When the save was made.
  std::int64_t tick = 0;
  /// Ticks of the world for each of the save.
  double ratio = 1;

private:
  static std::int64_t within_range(double ticks) {
    return static_cast<std::int64_t>(std::min(ticks, static_cast<double>(kLastTick)));
  }
};

} // namespace es::detail

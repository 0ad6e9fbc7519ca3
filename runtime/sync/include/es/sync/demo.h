#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace es::sync {

namespace detail {
struct DemoData;
class Playback;
class Recorder;
} // namespace detail

/// The format that `Demo` writes. It reads this one and every earlier one.
inline constexpr std::uint32_t kDemoFormatVersion = 2;

/// What a demo holds of the states that it checks.
enum class DemoKind : std::uint8_t {
  Full,    ///< how each differs from the last, so that a replay can name the first field that is wrong
  Compact, ///< only a hash, so that a replay can name the tick
};

/// A start state, the input of each tick after it, and checks of the states that followed. A `Session`
/// records and replays it. It never changes, and is cheap to copy.
class Demo {
public:
  /// Both throw `es::Error` for a demo that is truncated, corrupt or newer.
  static Demo load(std::span<const std::byte> bytes);
  static Demo load_file(const std::string &path);

  std::vector<std::byte> save() const;
  /// Replaces the file only once all of the new one is written.
  void save_file(const std::string &path) const;

  /// `World::now()` at the start and at the end.
  std::int64_t first_tick() const;
  std::int64_t last_tick() const;

private:
  friend class detail::Playback;
  friend class detail::Recorder;

  explicit Demo(detail::DemoData data);

  std::shared_ptr<const detail::DemoData> data_;
};

} // namespace es::sync

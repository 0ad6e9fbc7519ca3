// The C++ types that the test scripts get from their host.
#pragma once

#include <es/script.h>

#include <array>
#include <functional>
#include <sstream>

/// Code that a test has a script run.
using Action = std::function<void()>;

/// Too large for an event to be held in any of the runtime's own buffers.
using Freight = std::array<INDEX, 5000>;

struct Loot {
  INDEX gold = 0;

  Loot() = default;
  explicit Loot(INDEX amount) : gold(amount) {}
};

template <> struct es::ValueTraits<Loot> {
  static constexpr const char *name = "Loot";
  static std::string print(const Loot &loot) { return std::to_string(loot.gold) + " gold"; }
  static bool parse(std::string_view text, Loot &loot) {
    std::istringstream words{std::string(text)};
    std::string unit;
    return words >> loot.gold >> unit && unit == "gold";
  }
};

/// Has no `ValueTraits`.
struct Secret {
  INDEX code = 0;

  Secret() = default;
  explicit Secret(INDEX value) : code(value) {}
};

/// Measures how far apart on the native stack the calls to `mark` are.
class StackGauge {
public:
  [[gnu::noinline]] void mark() {
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    lowest_ = Min(lowest_, here);
    highest_ = Max(highest_, here);
  }
  std::uintptr_t spread() const { return highest_ - lowest_; }

private:
  std::uintptr_t lowest_ = UINTPTR_MAX;
  std::uintptr_t highest_ = 0;
};

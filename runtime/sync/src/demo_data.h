#pragma once

#include <es/sync/demo.h>
#include <es/sync/players.h>

namespace es::sync::detail {

struct Check {
  enum class Kind : std::uint8_t {
    None,
    Whole,   ///< `changes` start from no fields
    Changes, ///< they start from the fields of the check before
  };

  Kind kind = Kind::None;
  std::uint32_t checksum = 0;
  std::string changes;
};

struct DemoData {
  std::int64_t first_tick = 0;
  std::vector<std::byte> start;
  std::vector<TickInput> inputs;
  /// One for the start, which is `Whole`, and then one for each input.
  std::vector<Check> checks;
};

} // namespace es::sync::detail

#pragma once

#include <es/sync/demo.h>
#include <es/sync/players.h>

namespace es::sync::detail {

struct Check {
  enum class Kind : std::uint8_t {
    None,
    Whole,   ///< `changes` start from nothing
    Changes, ///< they start from the state of the check before
    Hash,    ///< there are none
  };

  Kind kind = Kind::None;
  /// In version 1, this is `es::checksum`, and the changes are those of text_checks.h.
  std::uint64_t hash = 0;
  std::string changes;
};

struct DemoData {
  std::uint32_t version = kDemoFormatVersion;
  std::int64_t first_tick = 0;
  std::vector<std::byte> start;
  std::vector<TickInput> inputs;
  /// One for the start, which is never `None`, and then one for each input.
  std::vector<Check> checks;
};

} // namespace es::sync::detail

#pragma once

#include "bytes.h"

#include <es/sync/mirror.h>

namespace es::sync {

struct NetworkedState::Data {
  std::int64_t tick = -1;
  detail::StateImage image{};
  std::uint64_t hash = image.hash();
  /// Rises from one state to the next, even if the world has been loaded or rewound in between.
  std::uint64_t stamp = 0;
};

namespace detail {

inline constexpr Envelope kUpdateEnvelope{"update", "this is no update", "ESUP", 2};

} // namespace detail
} // namespace es::sync

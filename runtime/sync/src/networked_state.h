#pragma once

#include "field_changes.h"
#include "wire.h"

#include <es/sync/mirror.h>

namespace es::sync {

struct NetworkedState::Data {
  std::int64_t tick = -1;
  /// A property's field has its name, with its trait or the id of its class in front.
  detail::Fields fields;
  std::uint32_t checksum = 0;
  /// Rises from one state to the next, even if the world has been loaded or rewound in between.
  std::uint64_t stamp = 0;
};

namespace detail {

inline constexpr Envelope kUpdateEnvelope{"update", "ESUP", 1};

/// The fields that are no properties. They sort before any identifier, and the class comes first.
inline constexpr std::string_view kClassField = "#class", kPlacementField = "#placement",
                                  kTraitsField = "#traits";

std::string field_name(const Property &property);
std::uint32_t checksum_of(const Fields &fields);

} // namespace detail
} // namespace es::sync

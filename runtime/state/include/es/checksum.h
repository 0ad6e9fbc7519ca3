// Telling whether two worlds are in the same state, and where they are not.
#pragma once

#include <es/world.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace es {

/// One saved value.
struct StateField {
  /// 0 for the world's own values.
  ULONG entity = 0;
  /// The entity's class. Empty for the world.
  std::string owner;
  /// Such as `m_fSpeed`, `placement` or `stack[0].iStep`.
  std::string name;
  /// Different values have different texts, except that every NaN is `nan`.
  std::string value;

  bool operator==(const StateField &) const = default;
};

/// All that a save would hold, sorted by entity and then by name. It leaves out source lines, and destroyed
/// entities that no other field leads to. Throws `es::Error` if a value cannot be saved.
std::vector<StateField> state_fields(World &world);

/// The CRC-32 of the fields. It is the same on every machine and in every release.
std::uint32_t checksum(std::span<const StateField> fields);
std::uint32_t checksum(World &world);

/// Tells the same worlds apart as `checksum`, many times sooner. It is the same on every machine.
std::uint64_t state_hash(World &world);

struct StateDifference {
  ULONG entity = 0;
  std::string owner;
  std::string name;
  /// Nothing on the side that lacks the field.
  std::optional<std::string> expected;
  std::optional<std::string> actual;

  /// Such as `CDoor #3: m_fSpeed is 2, and should be 1.5`.
  std::string message() const;
};

/// Both must be sorted as `state_fields` sorts. An entity's difference is preferred to the world's, which is
/// more often its result than its cause.
std::optional<StateDifference> first_difference(std::span<const StateField> expected,
                                                std::span<const StateField> actual);

} // namespace es

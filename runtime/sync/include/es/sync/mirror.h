// Sending only what is marked [[networked]] to a world that runs no scripts.
#pragma once

#include <es/checksum.h>

#include <memory>

namespace es::sync {

/// A snapshot of the entities that have a `[[networked]]` property: their class, traits, placement and the
/// values of those properties. It never changes, and is cheap to copy.
class NetworkedState {
public:
  /// The state before any, with no entities.
  NetworkedState();
  explicit NetworkedState(World &world);

  /// `World::now()` when it was taken, or -1.
  std::int64_t tick() const;

  /// An update for a mirror that has had `earlier`. Without that, it is whole, and any mirror takes it.
  std::vector<std::byte> changes_since(const NetworkedState &earlier = {}) const;

private:
  friend class Mirror;
  struct Data;

  std::shared_ptr<const Data> data_;
};

/// Keeps a world like another, as far as that is networked. It makes and destroys the entities and never
/// initialises them. The world must outlive it, and must know the classes and traits. All its updates
/// must come from one machine.
class Mirror {
public:
  /// An update may be based on any of this many that were applied last, so that lost ones do no harm.
  static constexpr std::size_t kKeptStates = 64;

  explicit Mirror(World &world);
  Mirror(const Mirror &) = delete;
  Mirror &operator=(const Mirror &) = delete;
  ~Mirror();

  /// Returns false, and does nothing, for an update that one of a state taken later has overtaken. Throws
  /// `es::Error`, and changes nothing, if the update is corrupt, is based on a state that is not here, or
  /// does not fit the classes.
  bool apply(std::span<const std::byte> update);

  /// Puts the entities at a point from the update before the last (0) to the last (1). Real numbers, vectors,
  /// angles and placements are blended, also in structs and arrays. All else has the last value.
  void interpolate(FLOAT ratio);

  /// Of the last update, or -1. Tell this to the sender, for its next `changes_since`.
  std::int64_t tick() const;
  /// The entity that stands for the one with this id in the sender's world, or null.
  CEntity *find(ULONG id) const;

private:
  class Impl;

  std::unique_ptr<Impl> impl_;
};

} // namespace es::sync

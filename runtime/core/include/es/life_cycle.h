// What an entity needs to know to keep objects of the host's engine in step with itself.
#pragma once

#include <cstdint>

class CEntity;

namespace es {

enum class EndReason : std::uint8_t {
  NotEnding,     ///< a defer runs because its block was left or its strand cancelled
  Destroyed,     ///< by `Destroy()`
  Reinitialized, ///< by `Initialize`, `Reinitialize` or `End`
  Replaced,      ///< by a load, a reload or a rollback
  WorldEnded,
};

/// Why the entity is ending, for its `OnEnd`, its defers and its destructor.
EndReason end_reason(const CEntity *entity);

/// What has put a world into an earlier state, or into new code.
enum class Restoration : std::uint8_t {
  Load,
  Reload,   ///< by `es::Reloader`
  Rollback, ///< by `Snapshot::restore`
};

} // namespace es

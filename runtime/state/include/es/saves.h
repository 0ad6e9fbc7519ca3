// Saving a world, and loading it into the same or a patched program. docs/saves.md has the rules.
#pragma once

#include <es/recovery.h>
#include <es/world.h>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace es {

/// The format that `save` writes. `load` reads this one and every earlier one.
inline constexpr std::uint32_t kSaveFormatVersion = 1;

/// One way in which the loaded world differs from the saved one.
struct LoadNote {
  enum class Kind : std::uint8_t {
    Added,     ///< the save lacks a property or an event member, which has its default
    Removed,   ///< the program has no place for a saved property, member or event, or for data of `Write_t`
    Converted, ///< the type changed, and the new one holds the value exactly
    Reset,     ///< the type changed and cannot hold the value, so it has its default
    Restarted, ///< a procedure starts again, or a wait begins again
    Stale,     ///< an entity goes on in a state that the present code would not have led to
  };

  Kind kind{};
  /// Such as `CDoor::m_fSpeed`.
  std::string subject;
  /// A whole sentence that starts with the subject.
  std::string message;
  /// How many entities or events this happened to.
  std::size_t count = 0;
};

struct LoadReport {
  /// Empty if nothing differs.
  std::vector<LoadNote> notes;
};

/// What a load does if the save was made at another `ticks_per_second`.
enum class OtherTickRate : std::uint8_t {
  /// Rescales the clock and the timers, but refuses a save with data of `Write_t`, which may count ticks.
  RescaleUnlessOwnData,
  Rescale,
  Refuse,
};

struct LoadOptions {
  /// Decides about a lost wait or a stale frame if the entity's class does not. The entity
  /// has its saved properties, and belongs to the world that is being built.
  std::function<Recovery(CEntity &, const LostWait &)> on_lost_wait{};
  OtherTickRate other_tick_rate = OtherTickRate::RescaleUnlessOwnData;
};

/// The whole state of a world that is not running code. Equal worlds give equal bytes. Throws `es::Error`,
/// with the value's name, if something cannot be saved.
std::vector<std::byte> save(World &world);
/// Replaces the file only once all of the new one is written.
void save_file(World &world, const std::string &path);

/// Replaces the world's contents with a save's; its options, catalogs and observer stay. The former entities
/// end as if the world were destroyed, so find the new ones by id. If this throws `es::Error`, the world is
/// as it was.
LoadReport load(World &world, std::span<const std::byte> bytes, const LoadOptions &options = {});
LoadReport load_file(World &world, const std::string &path, const LoadOptions &options = {});

} // namespace es

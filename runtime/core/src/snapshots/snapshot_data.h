#pragma once

#include "tape.h"

#include <unordered_map>

namespace es::detail {

struct SnapshotData {
  struct ClassLayout {
    const EntityClass *type = nullptr;
    bool is_live = false;
    Layout properties;
  };

  struct Entity {
    const ClassLayout *layout;
    ULONG id;
    ULONG flags;
    FLOAT health;
    CEntity::RenderType render_type;
    std::uint8_t marks;
    /// Whether the tape has a placement for it, and then a model and relatives.
    bool has_body;
    bool has_extras;
  };

  struct Timer {
    std::int64_t due;
    ULONG entity;
  };

  struct ClassData {
    ULONG entity;
    std::string bytes;
  };

  /// The `identity` of the world that it was taken from.
  std::weak_ptr<const void> origin;
  bool is_taken = false;

  std::int64_t tick = 0;
  ULONG next_id = 0;
  ULONG random_seed = 0;
  BOOL no_warnings = FALSE;
  const EntityClass *world_base = nullptr;

  /// By rising id. The tape has the rest of each in turn, and then the queue.
  std::vector<Entity> entities;
  Tape tape;
  /// Those of one tick are in the order they were set.
  std::vector<Timer> timers;
  std::vector<ClassData> class_data;
  /// One for each trait that has `Read_t`, in the order of the tape.
  std::vector<std::string> trait_data;
  std::vector<std::pair<std::string, std::string>> systems;

  // These depend on the program alone, and stay from one snapshot to the next.
  std::unordered_map<const EntityClass *, ClassLayout> class_layouts;
  /// By `State`, `EventType` or `TraitType`.
  std::unordered_map<const void *, Layout> layouts;
};

} // namespace es::detail

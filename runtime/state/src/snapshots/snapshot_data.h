#pragma once

#include "description/walk.h"
#include "snapshots/tape.h"

namespace es::detail {

struct SnapshotData {
  struct Entity {
    const Layout *layout;
    EntityHeader header;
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

  /// The `identity` of the world that it was taken from, which owns the layouts.
  std::weak_ptr<const void> origin;
  bool is_taken = false;

  WorldFields fields;
  /// By rising id. The tape has the rest of each in turn, and then the queue.
  std::vector<Entity> entities;
  Tape tape;
  std::size_t event_count = 0;
  /// Those of one tick are in the order they were set.
  std::vector<Timer> timers;
  std::vector<ClassData> class_data;
  /// One for each trait that has `Read_t`, in the order of the tape.
  std::vector<std::string> trait_data;
  /// Each that was running.
  std::vector<std::pair<std::string, std::string>> systems;
};

} // namespace es::detail

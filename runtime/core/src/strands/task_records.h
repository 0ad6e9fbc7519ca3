// An entity's tree of tasks as plain bytes, without their frames. Saves hold these.
#pragma once

#include "strands/tasks.h"

#include <es/shared/bytes.h>

namespace es::detail {

/// The entity must have tasks.
std::string write_tasks(const CEntity &entity);

/// Gives entities the tasks that `write_tasks` wrote. No code of a script runs.
class TaskRestorer {
public:
  /// Replaces the entity's tasks. Returns all but the root, in the order of `for_each_task`, for the caller
  /// to fill with frames. Throws `Malformed`.
  std::vector<Task *> rebuild(CEntity &entity, ByteReader in);
  /// Call this when the frames of all strands of the entity are there. Returns false if they do not fit the
  /// tree.
  static bool attach_frames(CEntity &entity);
  /// Joins the two ends of each await across entities. An awaiter whose other end is missing gets ready.
  /// Returns the awaited tasks whose awaiter is no longer at such an await.
  std::vector<Task *> link();

private:
  struct Await {
    Task *awaiter;
    ULONG entity;
    std::uint64_t task;
  };

  std::vector<Await> awaits_;
};

} // namespace es::detail

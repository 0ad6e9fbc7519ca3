// The strands of an entity that has more than one, or a time scale.
//
// Such an entity has a tree of tasks, whose root stands for its first strand. Each task keeps its own time,
// and the timer that the world knows is set for the earliest of them. An entity without tasks pays for none
// of this.
#pragma once

#include "strands/strand_access.h"

#include <optional>

namespace es::detail {

/// How deep arms and branches may lie in each other at run time, and how long a chain of awaits across
/// entities may be when it is cancelled.
inline constexpr int kDeepestTask = 200;

struct Task {
  /// Saves hold these numbers.
  enum class Kind : std::uint8_t {
    First,
    Arm,
    Branch,
    Awaited, ///< another entity has started it. It has no frames if it stands for `Ended`.
  };

  struct Timer {
    /// In the entity's own ticks, as of the tick `since`.
    double left = 0;
    std::int64_t since = 0;
    /// Nothing while the entity is held.
    std::optional<std::int64_t> due;
  };

  Task(CEntity &owner, Kind given)
      : entity(owner), kind(given), strand(given == Kind::First ? StrandAccess::first_strand(owner) : &own) {}

  CEntity &entity;
  const Kind kind;
  /// Null for the root of an entity that cannot wait.
  Strand *const strand;
  Strand own;
  std::optional<Timer> timer;
  /// Of the root.
  double time_scale = 1;

  /// A task holds its parent and the locals around it, since its code may go on after both have ended.
  Task *parent = nullptr;
  void *outer_locals = nullptr;
  /// In the parent's strand, the frame that started an arm or a branch.
  std::uint32_t frame = 0;
  /// Children are in the order they were started.
  Task *first_child = nullptr;
  Task *last_child = nullptr;
  Task *previous = nullptr;
  Task *next = nullptr;

  /// The two ends of an await across entities.
  Task *awaited = nullptr;
  Task *awaiter = nullptr;
  /// What it awaited has ended, and it goes on when the queue is next drained.
  bool is_ready = false;
  /// It is starting what it awaits, and so needs no event to see that end.
  bool is_calling = false;

  /// The frame that started it goes on as soon as it rests.
  bool is_starting = false;
  bool has_ended = false;
  /// An arm has taken the event that is being delivered.
  bool is_served = false;
  std::uint32_t references = 1;
};

inline bool has_tasks(const CEntity &entity) { return EntityAccess::has(entity, EntityAccess::kHasTasks); }
/// Null without `has_tasks`.
inline Task *tasks_of(const CEntity &entity) {
  const Body::Extras *extras = EntityAccess::extras_if_any(entity);
  return extras == nullptr ? nullptr : extras->tasks;
}

/// Calls `visit` with a task and then with each below it, in the order they were started.
template <class Visit> void for_each_task(Task &task, const Visit &visit) {
  visit(task);
  for (Task *child = task.first_child; child != nullptr; child = child->next) for_each_task(*child, visit);
}

void release(Task &task);

class HeldTask {
public:
  explicit HeldTask(Task *task) : task_(task) {
    if (task != nullptr) ++task->references;
  }
  HeldTask(const HeldTask &) = delete;
  HeldTask &operator=(const HeldTask &) = delete;
  ~HeldTask() {
    if (task_ != nullptr) release(*task_);
  }

private:
  Task *task_;
};

// tasks.cpp: the tree, and what leaving a block undoes.

/// Gives the entity a root if it has none, and moves its timer there.
Task &root_task(CEntity &entity);
/// The new task has no frames.
Task &add_task(Task &parent, Task::Kind kind, std::uint32_t frame);
/// Leaves all its blocks, innermost first, and takes it out of the tree.
void cancel_task(Task &task);
/// Last first.
void cancel_arms(Task &parent, std::uint32_t frame);
bool has_arms(const Task &parent, std::uint32_t frame);
/// Undoes what a frame has pending, down to `kept`. A null task stands for the first strand.
void undo_cleanups(CEntity &entity, Task *task, std::uint32_t frame, const Cleanup *kept);
/// Removes frames until `depth` are left, each after leaving its blocks.
void leave_frames(CEntity &entity, Task *task, std::uint32_t depth);
/// Leaves every block of every strand. The frames of the first stay, as they do for a classic entity.
void leave_all_blocks(CEntity &entity);
/// Lets an awaiter go on when the queue is next drained.
void make_ready(Task &awaiter);
/// Takes all tasks away without running any code.
void drop_tasks(CEntity &entity);

// task_delivery.cpp: timers and events.

void set_task_timer(Task &task, double delay);
/// Sets the entity's timer in the world for the earliest of its tasks'.
void schedule_tasks(CEntity &entity);
void set_time_scale(CEntity &entity, double scale);
/// Returns whether any strand took the event.
bool offer_to_tasks(CEntity &entity, const CEntityEvent &event);
/// With an ETimer, wakes those that are due. Without, those that are ready.
void wake_tasks(CEntity &entity, const CEntityEvent *timer_event);

} // namespace es::detail

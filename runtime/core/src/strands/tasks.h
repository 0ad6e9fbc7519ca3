// The strands of an entity that has more than one, or a time scale.
//
// Such an entity has a tree of tasks, whose root stands for its first strand. Each task keeps its own time,
// and the timer that the world knows is set for the earliest of them. An entity without tasks pays for none
// of this.
#pragma once

#include "strands/strand_access.h"

#include <limits>

namespace es::detail {

/// How deep arms and branches may lie in each other at run time.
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
    static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

    /// `kNever` also while the entity is held.
    std::int64_t due = kNever;
    /// Negative unless the timer is set.
    std::int64_t since = -1;
    /// In the entity's own ticks, as of the tick `since`. If the timer is not set, see `expect_expiry`.
    double left = 0;

    bool is_set() const { return since >= 0; }
    bool is_running() const { return due != kNever; }
    void reset() { *this = {}; }
    /// The world clears all the timers of a tick before it wakes anyone. If it wakes the entity of a root
    /// that was made in between, that is for the first strand.
    void expect_expiry(std::int64_t tick) { left = static_cast<double>(tick); }
    bool expects_expiry(std::int64_t tick) const { return !is_set() && left == static_cast<double>(tick); }
  };

  explicit Task(CEntity &owner)
      : entity(owner), root(*this), strand(StrandAccess::first_strand(owner)), kind(Kind::First) {}
  Task(Task &above, Kind given, std::uint32_t starter)
      : entity(above.entity), root(above.root), strand(&own), parent(&above), frame(starter), kind(given),
        depth(above.depth + 1) {}

  CEntity &entity;
  Task &root;
  /// Null for the root of an entity that cannot wait.
  Strand *const strand;

  /// A task holds its parent and the locals around it, since its code may go on after both have ended.
  Task *const parent = nullptr;
  void *outer_locals = nullptr;
  /// Children are in the order they were started.
  Task *first_child = nullptr;
  Task *last_child = nullptr;
  Task *previous = nullptr;
  Task *next = nullptr;
  /// The two ends of an await across entities.
  Task *awaited = nullptr;
  Task *awaiter = nullptr;

  /// In the parent's strand, the frame that started an arm or a branch. Only a load changes it.
  std::uint32_t frame = 0;
  std::uint32_t references = 1;
  const Kind kind;
  const std::uint8_t depth = 0;
  /// What it awaited has ended, or a load has restarted its newest frame, and it goes on when the queue is
  /// next drained.
  bool is_ready = false;
  /// It is starting what it awaits, and so needs no event to see that end.
  bool is_calling = false;
  /// The frame that started it goes on as soon as it rests.
  bool is_starting = false;
  bool has_ended = false;

  Timer timer;
  Strand own;
  /// Of the root.
  double time_scale = 1;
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

/// Frees a task that nothing holds. Its hold on its parent passes to the caller.
[[gnu::always_inline]] inline void free_alone(Task &task, Pool &pool) {
  void *const outer_locals = task.outer_locals;
  StrandAccess::clear(task.own, pool);
  task.~Task();
  pool.free(&task, sizeof(Task));
  if (outer_locals != nullptr) StrandAccess::release(outer_locals, pool);
}
void free_task(Task &task);
inline void release(Task &task) {
  if (--task.references == 0) free_task(task);
}

/// False if taking the frame off the top of the task's strand is all that leaving it takes. The task is null
/// for an entity without any.
inline bool has_blocks_to_leave(const Task *task, const Frame &frame) {
  return frame.locals != nullptr &&
         (StrandAccess::has_cleanup(frame) ||
          (task != nullptr && (task->last_child != nullptr || task->awaited != nullptr || task->is_ready)));
}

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
[[noreturn]] void fail_too_deep();
/// The new task has no frames.
[[gnu::always_inline]] inline Task &add_task(Pool &pool, Task &parent, Task::Kind kind, std::uint32_t frame) {
  if (parent.depth >= kDeepestTask) fail_too_deep();
  Task &task = *new (pool.allocate(sizeof(Task))) Task(parent, kind, frame);
  ++parent.references;
  task.previous = std::exchange(parent.last_child, &task);
  (task.previous != nullptr ? task.previous->next : parent.first_child) = &task;
  return task;
}
inline void unlink(Task &task) {
  task.has_ended = true;
  task.timer.reset();
  if (task.parent == nullptr) return;
  (task.previous != nullptr ? task.previous->next : task.parent->first_child) = task.next;
  (task.next != nullptr ? task.next->previous : task.parent->last_child) = task.previous;
}
void cancel_carefully(Task &task);
/// Leaves all its blocks, innermost first, and takes it out of the tree.
[[gnu::always_inline]] inline void cancel_task(Task &task) {
  const std::span<const Frame> frames = StrandAccess::frames(task.own);
  if (task.has_ended || task.kind == Task::Kind::Awaited || frames.size() != 1 ||
      has_blocks_to_leave(&task, frames.front()))
    return cancel_carefully(task);
  unlink(task);
  Pool &pool = EntityAccess::core(task.entity).pool;
  StrandAccess::pop(task.own, pool);
  if (--task.references > 0) return;
  Task &parent = *task.parent;
  free_alone(task, pool);
  release(parent);
}
/// Last first. Cancelling one can run any code, so each search starts afresh.
template <class Matches>
[[gnu::always_inline]] inline void cancel_children(Task &parent, const Matches &matches) {
  for (Task *child = parent.last_child; child != nullptr;) {
    if (!matches(*child)) {
      child = child->previous;
      continue;
    }
    cancel_task(*child);
    child = parent.last_child;
  }
}
inline void cancel_arms(Task &parent, std::uint32_t frame) {
  cancel_children(parent,
                  [&](const Task &child) { return child.kind == Task::Kind::Arm && child.frame == frame; });
}
inline bool has_arms(const Task &parent, std::uint32_t frame) {
  const Task *child = parent.last_child;
  while (child != nullptr && (child->kind != Task::Kind::Arm || child->frame != frame))
    child = child->previous;
  return child != nullptr;
}
/// Undoes what a frame has pending, down to `kept`. The caller holds its locals. A null task stands for the
/// first strand.
void undo_cleanups(CEntity &entity, Task *task, Frame frame, const Cleanup *kept);
/// Removes frames until `depth` are left, each after leaving its blocks. Returns false, and stops, if a defer
/// has changed the stack.
bool leave_frames(CEntity &entity, Task *task, std::uint32_t depth);
/// Leaves every block of every strand. The frames of the first stay, as they do for a classic entity.
void leave_all_blocks(CEntity &entity);
/// Gives an entity that starts afresh a new root, so that whatever is under way for the old one stops.
void renew_root(CEntity &entity);
/// Lets an awaiter go on when the queue is next drained.
void make_ready(Task &awaiter);
/// These take a task with those below it, or all, away without running any code.
void drop_task(Task &task);
void drop_tasks(CEntity &entity);

// task_delivery.cpp: timers and events.

[[gnu::always_inline]] inline void start_timer(const Core &core, Task &task, double ticks) {
  // A scale such as 0.7f is a little less than it looks, which must not cost a tick.
  constexpr double kBelowFloatError = 1 - 1e-7;
  const double scale = task.root.time_scale;
  task.timer.left = ticks;
  task.timer.since = core.fields.tick;
  if (scale != 1) [[unlikely]]
    ticks = scale == 0 ? std::numeric_limits<double>::infinity() : ticks / scale * kBelowFloatError;
  task.timer.due = core.due_after(ticks).value_or(Task::Timer::kNever);
}
[[gnu::always_inline]] inline void set_task_timer(Core &core, Task &task, double delay) {
  const double ticks = core.ticks_of(delay);
  if (task.has_ended || delay >= THINKTIME_NEVER || task.entity.en_ulID == 0) return task.timer.reset();
  start_timer(core, task, ticks);
  // Whole ticks are all that is known of a timer that was set before the entity had tasks.
  if (task.root.time_scale == 1 && task.timer.is_running())
    task.timer.left = static_cast<double>(task.timer.due - core.fields.tick);
  if (Strand &first = *task.root.strand;
      task.timer.due < TimerWheel::due_tick(first).value_or(Task::Timer::kNever))
    core.timers.set(first, core.fields.tick, task.timer.due);
}
/// Sets the entity's timer in the world for the earliest of its tasks'.
void schedule_tasks(CEntity &entity);
void set_time_scale(CEntity &entity, double scale);
/// Asks the processor for the tasks of the entities that are about to wake, a link of the way to them at a
/// time.
void prefetch_tasks(std::span<Strand *const> next);
/// Returns whether any strand took the event.
bool offer_to_tasks(CEntity &entity, const CEntityEvent &event);
/// With an ETimer, wakes those that are due. Without, those that are ready.
void wake_tasks(CEntity &entity, const CEntityEvent *timer_event);

} // namespace es::detail

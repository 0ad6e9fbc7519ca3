#include "strands/tasks.h"

#include <es/detail/activation.h>

namespace es::detail {
namespace {

using Kind = Task::Kind;

Task &make_task(CEntity &entity, Kind kind) {
  return *new (EntityAccess::core(entity).pool.allocate(sizeof(Task))) Task(entity, kind);
}

void unlink(Task &task) {
  task.has_ended = true;
  task.timer.reset();
  if (task.parent == nullptr) return;
  (task.previous != nullptr ? task.previous->next : task.parent->first_child) = task.next;
  (task.next != nullptr ? task.next->previous : task.parent->last_child) = task.previous;
}

/// Cancelling one can run any code, so each search starts afresh.
template <class Matches> void cancel_children(Task &parent, const Matches &matches) {
  for (Task *child = parent.last_child; child != nullptr;) {
    if (!matches(*child)) {
      child = child->previous;
      continue;
    }
    cancel_task(*child);
    child = parent.last_child;
  }
}

void cancel_awaited(Task &awaiter) {
  awaiter.is_ready = false;
  Task *awaited = std::exchange(awaiter.awaited, nullptr);
  if (awaited == nullptr) return;
  awaited->awaiter = nullptr;
  // From the far end, so that a straight chain needs no stack.
  std::vector<CEntityPointer> entities;
  std::vector<Task *> chain;
  for (Task *link = awaited; link->awaited != nullptr; link = chain.back()) {
    chain.push_back(std::exchange(link->awaited, nullptr));
    chain.back()->awaiter = nullptr;
    ++chain.back()->references;
    entities.emplace_back(&chain.back()->entity);
  }
  const CEntityPointer other(&awaited->entity);
  const HeldTask held(awaited);
  for (; !chain.empty(); chain.pop_back()) {
    cancel_task(*chain.back());
    release(*chain.back());
  }
  Core &core = EntityAccess::core(*other);
  try {
    core.enter([&] { cancel_task(*awaited); });
  } catch (...) {
    core.failures.record();
  }
  schedule_tasks(*other);
}

Strand &strand_of(CEntity &entity, const Task *task) {
  return task != nullptr ? *task->strand : *StrandAccess::first_strand(entity);
}

void leave_blocks(CEntity &entity, Task *task, std::uint32_t frame) {
  Task *node = task != nullptr ? task : tasks_of(entity);
  const HeldTask held(node);
  if (node != nullptr) {
    cancel_awaited(*node);
    cancel_arms(*node, frame);
  }
  undo_cleanups(entity, task, frame, nullptr);
  // A patch may have moved a branch out of the blocks that the frame is in.
  if (node != nullptr)
    cancel_children(*node,
                    [&](const Task &child) { return child.kind != Kind::Awaited && child.frame >= frame; });
}

void drop(Task &task) {
  while (task.last_child != nullptr) drop(*task.last_child);
  if (task.awaited != nullptr) std::exchange(task.awaited, nullptr)->awaiter = nullptr;
  if (task.awaiter != nullptr) std::exchange(task.awaiter, nullptr)->awaited = nullptr;
  unlink(task);
  StrandAccess::unwind(task.own, 0, EntityAccess::core(task.entity).pool);
  release(task);
}

} // namespace

void release(Task &task) {
  for (Task *next = &task; next != nullptr && --next->references == 0;) {
    Task *const freed = std::exchange(next, next->parent);
    Core &core = EntityAccess::core(freed->entity);
    void *const outer_locals = freed->outer_locals;
    StrandAccess::clear(freed->own, core);
    freed->~Task();
    core.pool.free(freed, sizeof(Task));
    if (outer_locals != nullptr) StrandAccess::release(outer_locals, core.pool);
  }
}

Task &root_task(CEntity &entity) {
  Task *&root = EntityAccess::extras(entity).tasks;
  if (root != nullptr) return *root;
  Core &core = EntityAccess::core(entity);
  root = &make_task(entity, Kind::First);
  EntityAccess::mark(entity, EntityAccess::kHasTasks);
  EntityAccess::mark(entity, EntityAccess::kDispatchesDirectly, false);
  Activation::disturb(core, entity);
  if (const auto due = root->strand == nullptr ? std::nullopt : TimerWheel::due_tick(*root->strand))
    root->timer = {static_cast<double>(*due - core.fields.tick), core.fields.tick, due};
  return *root;
}

Task &add_task(Task &parent, Kind kind, std::uint32_t frame) {
  int depth = 0;
  for (const Task *above = &parent; above != nullptr; above = above->parent)
    if (++depth > kDeepestTask)
      fail(formatted("arms and branches are nested more than %d deep", kDeepestTask));
  Task &task = make_task(parent.entity, kind);
  task.parent = &parent;
  ++parent.references;
  task.frame = frame;
  task.previous = std::exchange(parent.last_child, &task);
  (task.previous != nullptr ? task.previous->next : parent.first_child) = &task;
  return task;
}

void make_ready(Task &awaiter) {
  awaiter.is_ready = true;
  if (!awaiter.is_calling) awaiter.entity.SendEvent(EInternal());
}

void cancel_task(Task &task) {
  if (task.has_ended) return;
  // First, so that nothing that its defers set off finds it.
  unlink(task);
  leave_frames(task.entity, &task, 0);
  if (Task *awaiter = std::exchange(task.awaiter, nullptr)) {
    awaiter->awaited = nullptr;
    make_ready(*awaiter);
  }
  release(task);
}

void cancel_arms(Task &parent, std::uint32_t frame) {
  cancel_children(parent, [&](const Task &child) { return child.kind == Kind::Arm && child.frame == frame; });
}

bool has_arms(const Task &parent, std::uint32_t frame) {
  const Task *child = parent.last_child;
  while (child != nullptr && (child->kind != Kind::Arm || child->frame != frame)) child = child->previous;
  return child != nullptr;
}

void undo_cleanups(CEntity &entity, Task *task, std::uint32_t frame, const Cleanup *kept) {
  const std::span<const Frame> frames = StrandAccess::frames(strand_of(entity, task));
  if (frame >= frames.size() || StrandAccess::cleanup_of(frames[frame]) == nullptr) return;
  Core &core = EntityAccess::core(entity);
  // A defer may remove the frame, and then undoes the rest itself.
  const Frame held = frames[frame];
  StrandAccess::retain(held.locals);
  const HeldLocals held_locals(held.locals, core.pool);
  for (const Cleanup *cleanup = nullptr;
       (cleanup = StrandAccess::cleanup_of(held)) != nullptr && cleanup != kept;) {
    StrandAccess::set_cleanup(held, cleanup->outer);
    if (!cleanup->is_branch) {
      if (!core.modes.has(Mode::Replaced))
        Activation(core).run_defer(task, entity, *cleanup->body, held.locals);
    } else if (Task *node = task != nullptr ? task : tasks_of(entity)) {
      cancel_children(*node, [&](const Task &child) {
        const std::span<const Frame> own = StrandAccess::frames(child.own);
        return child.kind == Kind::Branch && child.frame == frame &&
               (own.empty() || place_of(*own.front().state).floor == place_of(*cleanup->body).floor);
      });
    }
  }
}

void leave_frames(CEntity &entity, Task *task, std::uint32_t depth) {
  const Strand &strand = strand_of(entity, task);
  while (StrandAccess::frames(strand).size() > depth) {
    const auto top = static_cast<std::uint32_t>(StrandAccess::frames(strand).size() - 1);
    const void *locals = StrandAccess::frames(strand).back().locals;
    if (locals != nullptr) leave_blocks(entity, task, top);
    // A defer may have started the entity again, and then the stack is no longer ours.
    const std::span<const Frame> frames = StrandAccess::frames(strand);
    if (frames.size() != top + 1 || frames.back().locals != locals) return;
    StrandAccess::unwind(strand_of(entity, task), top, EntityAccess::core(entity).pool);
  }
}

void leave_all_blocks(CEntity &entity) {
  if (const Strand *strand = StrandAccess::first_strand(entity))
    for (auto frame = static_cast<std::uint32_t>(StrandAccess::frames(*strand).size()); frame-- > 0;)
      if (frame < StrandAccess::frames(*strand).size() &&
          StrandAccess::frames(*strand)[frame].locals != nullptr)
        leave_blocks(entity, nullptr, frame);
  if (Task *root = tasks_of(entity)) {
    cancel_children(*root, [](const Task & /*child*/) { return true; });
    schedule_tasks(entity);
  }
}

void drop_tasks(CEntity &entity) {
  if (tasks_of(entity) == nullptr) return;
  EntityAccess::mark(entity, EntityAccess::kHasTasks, false);
  EntityAccess::mark(entity, EntityAccess::kDispatchesDirectly, entity.GetClass().detail.dispatches_directly);
  drop(*std::exchange(EntityAccess::extras(entity).tasks, nullptr));
}

} // namespace es::detail

#include "strands/tasks.h"

#include <es/detail/activation.h>

namespace es::detail {
namespace {

using Kind = Task::Kind;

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

void free_task(Task &task) {
  Pool &pool = EntityAccess::core(task.entity).pool;
  Task *next = &task;
  do {
    free_alone(*std::exchange(next, next->parent), pool);
  } while (next != nullptr && --next->references == 0);
}

Task &root_task(CEntity &entity) {
  Task *&root = EntityAccess::extras(entity).tasks;
  if (root != nullptr) return *root;
  Core &core = EntityAccess::core(entity);
  root = new (core.pool.allocate(sizeof(Task))) Task(entity);
  ++core.entities_with_tasks;
  EntityAccess::mark(entity, EntityAccess::kHasTasks);
  EntityAccess::mark(entity, EntityAccess::kDispatchesDirectly, false);
  Activation::disturb(core, entity);
  if (const auto due = root->strand == nullptr ? std::nullopt : TimerWheel::due_tick(*root->strand))
    root->timer = {*due, core.fields.tick, static_cast<double>(*due - core.fields.tick)};
  return *root;
}

void fail_too_deep() { fail(formatted("arms and branches are nested more than %d deep", kDeepestTask)); }

void make_ready(Task &awaiter) {
  awaiter.is_ready = true;
  if (!awaiter.is_calling) awaiter.entity.SendEvent(EInternal());
}

void cancel_carefully(Task &task) {
  if (task.has_ended) return;
  // First, so that nothing that its defers set off finds it.
  unlink(task);
  // Its code may be what has led here, by way of the awaiter.
  if (task.kind == Kind::Awaited) Activation::disturb(EntityAccess::core(task.entity), task.entity);
  leave_frames(task.entity, &task, 0);
  if (Task *awaiter = std::exchange(task.awaiter, nullptr)) {
    awaiter->awaited = nullptr;
    make_ready(*awaiter);
  }
  release(task);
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
    if (has_blocks_to_leave(task != nullptr ? task : tasks_of(entity), StrandAccess::frames(strand).back()))
      leave_blocks(entity, task, top);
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
  --EntityAccess::core(entity).entities_with_tasks;
  EntityAccess::mark(entity, EntityAccess::kHasTasks, false);
  Activation::disturb(EntityAccess::core(entity), entity);
  EntityAccess::mark(entity, EntityAccess::kDispatchesDirectly, entity.GetClass().detail.dispatches_directly);
  drop(*std::exchange(EntityAccess::extras(entity).tasks, nullptr));
}

} // namespace es::detail

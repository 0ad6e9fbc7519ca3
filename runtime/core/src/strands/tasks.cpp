#include "strands/tasks.h"

#include <es/detail/activation.h>

namespace es::detail {
namespace {

using Kind = Task::Kind;

/// Where calls are nested too deeply, that is reported, and the outermost of these calls does it.
void cancel_across(Task &awaited) {
  Core &core = EntityAccess::core(awaited.entity);
  const auto attempt = [&](Task &task) {
    // Less than the limit on all calls, so that the defers at this depth can still run.
    constexpr int kDeepestCancellation = 350;
    try {
      const Counted nested(core.cancellations_under_way);
      if (core.cancellations_under_way > kDeepestCancellation)
        fail(formatted("awaits across entities are cancelled more than %d deep", kDeepestCancellation));
      core.enter([&] { cancel_task(task); });
    } catch (...) {
      core.failures.record();
    }
    schedule_tasks(task.entity);
  };
  attempt(awaited);
  if (!awaited.has_ended) {
    ++awaited.references;
    core.postponed_cancellations.emplace_back(&awaited.entity, &awaited);
  }
  while (core.cancellations_under_way == 0 && !core.postponed_cancellations.empty()) {
    const auto [entity, task] = std::move(core.postponed_cancellations.back());
    core.postponed_cancellations.pop_back();
    attempt(*task);
    release(*task);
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
  cancel_across(*awaited);
}

Strand &strand_of(CEntity &entity, const Task *task) {
  return task != nullptr ? *task->strand : *StrandAccess::first_strand(entity);
}

/// The caller holds the locals of the frame.
void leave_blocks(CEntity &entity, Task *task, std::uint32_t frame) {
  Task *node = task != nullptr ? task : tasks_of(entity);
  const HeldTask held(node);
  const Frame own = StrandAccess::frames(strand_of(entity, task))[frame];
  if (node != nullptr) {
    cancel_awaited(*node);
    cancel_arms(*node, frame);
  }
  undo_cleanups(entity, task, own, nullptr);
  // A patch may have moved a branch out of the blocks that the frame is in.
  if (node != nullptr)
    cancel_children(*node,
                    [&](const Task &child) { return child.kind != Kind::Awaited && child.frame >= frame; });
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
  EntityAccess::choose_dispatch(entity);
  Activation::disturb(core, entity);
  if (const auto due = root->strand == nullptr ? std::nullopt : TimerWheel::due_tick(*root->strand))
    root->timer = {*due, core.fields.tick, static_cast<double>(*due - core.fields.tick)};
  else if (core.due_after(0) > core.fields.tick)
    root->timer.expect_expiry(core.fields.tick);
  return *root;
}

void renew_root(CEntity &entity) {
  if (!has_tasks(entity)) return;
  const double time_scale = tasks_of(entity)->time_scale;
  drop_tasks(entity);
  Task &root = root_task(entity);
  root.time_scale = time_scale;
  root.timer.reset();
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

void undo_cleanups(CEntity &entity, Task *task, Frame frame, const Cleanup *kept) {
  Core &core = EntityAccess::core(entity);
  // A defer may remove the frame, and then undoes the rest itself.
  for (const Cleanup *cleanup = nullptr;
       (cleanup = StrandAccess::cleanup_of(frame)) != nullptr && cleanup != kept;) {
    StrandAccess::pop_cleanup(frame);
    if (!cleanup->is_branch) {
      if (!core.modes.has(Mode::Replaced))
        Activation(core).run_defer(task, entity, *cleanup->body, frame.locals);
    } else if (Task *node = task != nullptr ? task : tasks_of(entity)) {
      const HeldTask held(node);
      cancel_children(*node, [&](const Task &child) {
        const std::span<const Frame> own = StrandAccess::frames(child.own);
        return child.kind == Kind::Branch && child.outer_locals == frame.locals &&
               (own.empty() || place_of(*own.front().state).floor == place_of(*cleanup->body).floor);
      });
    }
  }
}

bool leave_frames(CEntity &entity, Task *task, std::uint32_t depth) {
  Strand &strand = strand_of(entity, task);
  Pool &pool = EntityAccess::core(entity).pool;
  while (StrandAccess::frames(strand).size() > depth) {
    const auto top = static_cast<std::uint32_t>(StrandAccess::frames(strand).size() - 1);
    const Frame frame = StrandAccess::frames(strand).back();
    if (has_blocks_to_leave(task != nullptr ? task : tasks_of(entity), frame)) {
      StrandAccess::retain(frame.locals);
      const HeldLocals held(frame.locals, pool);
      leave_blocks(entity, task, top);
      const std::span<const Frame> frames = StrandAccess::frames(strand);
      if (frames.size() != top + 1 || frames.back().locals != frame.locals) return false;
    }
    StrandAccess::pop(strand, pool);
  }
  return true;
}

void leave_all_blocks(CEntity &entity) {
  const EntityAccess::Marked leaving(entity, EntityAccess::kLeavingBlocks);
  Activation::disturb(EntityAccess::core(entity), entity);
  if (const Strand *strand = StrandAccess::first_strand(entity))
    for (auto frame = static_cast<std::uint32_t>(StrandAccess::frames(*strand).size()); frame-- > 0;) {
      const std::span<const Frame> frames = StrandAccess::frames(*strand);
      if (frame >= frames.size() || frames[frame].locals == nullptr) continue;
      StrandAccess::retain(frames[frame].locals);
      const HeldLocals held(frames[frame].locals, EntityAccess::core(entity).pool);
      leave_blocks(entity, nullptr, frame);
    }
  if (Task *root = tasks_of(entity)) {
    const HeldTask held(root);
    cancel_children(*root, [](const Task & /*child*/) { return true; });
    schedule_tasks(entity);
  }
}

void drop_task(Task &task) {
  while (task.last_child != nullptr) drop_task(*task.last_child);
  if (task.awaited != nullptr) std::exchange(task.awaited, nullptr)->awaiter = nullptr;
  if (task.awaiter != nullptr) std::exchange(task.awaiter, nullptr)->awaited = nullptr;
  unlink(task);
  StrandAccess::unwind(task.own, 0, EntityAccess::core(task.entity).pool);
  release(task);
}

void drop_tasks(CEntity &entity) {
  if (tasks_of(entity) == nullptr) return;
  --EntityAccess::core(entity).entities_with_tasks;
  EntityAccess::mark(entity, EntityAccess::kHasTasks, false);
  Activation::disturb(EntityAccess::core(entity), entity);
  EntityAccess::choose_dispatch(entity);
  drop_task(*std::exchange(EntityAccess::extras(entity).tasks, nullptr));
}

} // namespace es::detail

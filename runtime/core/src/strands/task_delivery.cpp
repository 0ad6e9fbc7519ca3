#include "strands/tasks.h"

#include <es/detail/activation.h>

#include <cmath>

namespace es::detail {
namespace {

/// A strand's branches, then its arms, and then the strand itself.
void list_in_order(Task &task, std::vector<Task *> &list) {
  for (const bool takes_arms : {false, true})
    for (Task *child = task.first_child; child != nullptr; child = child->next)
      if ((child->kind == Task::Kind::Arm) == takes_arms) list_in_order(*child, list);
  ++task.references;
  task.is_served = false;
  list.push_back(&task);
}

/// Visits those that are there now, even if they end meanwhile. A failure in one does not keep the rest from
/// running.
template <class Visit> void visit_in_order(CEntity &entity, const Visit &visit) {
  Core &core = EntityAccess::core(entity);
  const std::size_t first = core.visits.size();
  list_in_order(*tasks_of(entity), core.visits);
  const std::size_t end = core.visits.size();
  std::exception_ptr failure;
  for (std::size_t index = first; index < end; ++index) {
    try {
      visit(*core.visits[index]);
    } catch (...) {
      if (failure)
        core.failures.record();
      else
        failure = std::current_exception();
    }
  }
  for (std::size_t index = first; index < end; ++index) release(*core.visits[index]);
  core.visits.resize(first);
  schedule_tasks(entity);
  if (failure) std::rethrow_exception(failure);
}

bool can_run(const Task &task) {
  return !task.has_ended && task.strand != nullptr && !is_destroyed(task.entity);
}

void start_timer(Task &task, double ticks) {
  const Core &core = EntityAccess::core(task.entity);
  const double scale = tasks_of(task.entity)->time_scale;
  task.timer = {ticks, core.fields.tick, scale == 0 ? std::nullopt : core.due_after(ticks / scale)};
}

} // namespace

void set_task_timer(Task &task, double delay) {
  Core &core = EntityAccess::core(task.entity);
  const double ticks = core.ticks_of(delay);
  if (task.has_ended || delay >= THINKTIME_NEVER || task.entity.en_ulID == 0) return task.timer.reset();
  start_timer(task, ticks);
  Strand &first = *StrandAccess::first_strand(task.entity);
  if (const auto due = task.timer->due; due && *due < TimerWheel::due_tick(first).value_or(*due + 1))
    core.timers.set(first, core.fields.tick, *due);
}

void schedule_tasks(CEntity &entity) {
  Task *root = tasks_of(entity);
  if (root == nullptr || root->strand == nullptr) return;
  std::optional<std::int64_t> earliest;
  for_each_task(*root, [&](const Task &task) {
    if (task.timer && task.timer->due)
      earliest = std::min(*task.timer->due, earliest.value_or(*task.timer->due));
  });
  Core &core = EntityAccess::core(entity);
  // One that is due in this tick is about to be woken by a delivery further out.
  if (!earliest || is_destroyed(entity))
    core.timers.cancel(*root->strand);
  else if (earliest != TimerWheel::due_tick(*root->strand))
    core.timers.set(*root->strand, core.fields.tick, std::max(*earliest, *core.due_after(0)));
}

void set_time_scale(CEntity &entity, double scale) {
  if (!(scale >= 0) || std::isinf(scale)) fail("a time scale must be a number from 0 up");
  if (scale == (has_tasks(entity) ? tasks_of(entity)->time_scale : 1)) return;
  Task &root = root_task(entity);
  const double former = std::exchange(root.time_scale, scale);
  const std::int64_t now = EntityAccess::core(entity).fields.tick;
  for_each_task(root, [&](Task &task) {
    // One that is due in this very tick still wakes in it.
    if (task.timer && !(task.timer->due && *task.timer->due <= now))
      start_timer(task, task.timer->left - static_cast<double>(now - task.timer->since) * former);
  });
  schedule_tasks(entity);
}

bool offer_to_tasks(CEntity &entity, const CEntityEvent &event) {
  const bool is_for_first = event.ee_slEvent == EVENTCODE_ETimer || event.ee_slEvent == EVENTCODE_EBegin;
  bool is_taken = false;
  visit_in_order(entity, [&](Task &task) {
    if (is_for_first && task.kind != Task::Kind::First) return;
    // An arm that fails has had its turn too.
    const bool is_arm = task.kind == Task::Kind::Arm;
    const bool was_served = is_arm && std::exchange(task.parent->is_served, true);
    const bool takes =
        task.is_served || (can_run(task) && Activation(EntityAccess::core(entity)).run_task(task, event));
    if (is_arm) task.parent->is_served = was_served || takes;
    is_taken = is_taken || takes;
  });
  return is_taken;
}

void wake_tasks(CEntity &entity, const CEntityEvent *timer_event) {
  Core &core = EntityAccess::core(entity);
  visit_in_order(entity, [&](Task &task) {
    if (!can_run(task)) return;
    if (timer_event == nullptr) {
      if (std::exchange(task.is_ready, false)) Activation(core).resume_task(task);
    } else if (task.timer && task.timer->due && *task.timer->due <= core.fields.tick) {
      task.timer.reset();
      if (core.observer != nullptr) core.observer->on_dispatch(entity, *timer_event);
      Activation(core).run_task(task, *timer_event);
    }
  });
}

} // namespace es::detail

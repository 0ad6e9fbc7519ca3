#include "strands/tasks.h"

#include <es/detail/activation.h>

#include <bitset>
#include <cmath>

namespace es::detail {
namespace {

/// A strand's branches, then its arms, and then the strand itself.
template <class Wanted> void list_in_order(Task &task, const Wanted &is_wanted, std::vector<Task *> &list) {
  const auto add = [&](Task &listed) {
    if (!is_wanted(listed)) return;
    ++listed.references;
    list.push_back(&listed);
  };
  const auto descend = [&](Task &child) {
    child.first_child == nullptr ? add(child) : list_in_order(child, is_wanted, list);
  };
  for (Task *child = task.first_child; child != nullptr; child = child->next)
    if (child->kind != Task::Kind::Arm) descend(*child);
  for (Task *child = task.first_child; child != nullptr; child = child->next)
    if (child->kind == Task::Kind::Arm) descend(*child);
  add(task);
}

/// Visits those that are wanted now, even if they end meanwhile. A failure in one does not keep the rest from
/// running.
template <class Wanted, class Visit>
void visit_in_order(CEntity &entity, const Wanted &is_wanted, const Visit &visit) {
  Core &core = EntityAccess::core(entity);
  const std::size_t first = core.visits.size();
  list_in_order(*tasks_of(entity), is_wanted, core.visits);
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

std::int64_t earliest_tick(const Task &task) {
  std::int64_t earliest = task.timer.due;
  for (const Task *child = task.first_child; child != nullptr; child = child->next)
    earliest = std::min(earliest, child->first_child == nullptr ? child->timer.due : earliest_tick(*child));
  return earliest;
}

[[gnu::always_inline]] inline void prefetch(const Task *task) {
  const char *bytes = reinterpret_cast<const char *>(task);
  for (std::size_t offset = 0; offset < sizeof(Task); offset += kCacheLine)
    ES_DETAIL_PREFETCH(bytes + offset);
  ES_DETAIL_PREFETCH(bytes + sizeof(Task) - 1);
}

} // namespace

void schedule_tasks(CEntity &entity) {
  Task *root = tasks_of(entity);
  if (root == nullptr || root->strand == nullptr) return;
  const std::int64_t earliest = earliest_tick(*root);
  Core &core = EntityAccess::core(entity);
  // One that is due in this tick is about to be woken by a delivery further out.
  if (earliest == Task::Timer::kNever || is_destroyed(entity))
    core.timers.cancel(*root->strand);
  else if (earliest != TimerWheel::due_tick(*root->strand))
    core.timers.set(*root->strand, core.fields.tick, std::max(earliest, *core.due_after(0)));
}

void set_time_scale(CEntity &entity, double scale) {
  if (!(scale >= 0) || std::isinf(scale)) fail("a time scale must be a number from 0 up");
  if (scale == (has_tasks(entity) ? tasks_of(entity)->time_scale : 1)) return;
  Task &root = root_task(entity);
  const double former = std::exchange(root.time_scale, scale);
  const Core &core = EntityAccess::core(entity);
  const std::int64_t now = core.fields.tick;
  for_each_task(root, [&](Task &task) {
    // One that is due in this very tick still wakes in it.
    if (task.timer.is_set() && task.timer.due > now)
      start_timer(core, task, task.timer.left - static_cast<double>(now - task.timer.since) * former);
  });
  schedule_tasks(entity);
}

void prefetch_tasks(std::span<Strand *const> next) {
  if (next.size() <= 8) return;
  const auto entity_at = [&](std::size_t index) -> const CEntity & {
    return StrandAccess::entity_of(*next[index]);
  };
  const auto root_at = [&](std::size_t index) {
    return EntityAccess::body_if_any(entity_at(index))->extras->tasks;
  };
  if (has_tasks(entity_at(8))) ES_DETAIL_PREFETCH(&EntityAccess::body_if_any(entity_at(8))->extras);
  if (has_tasks(entity_at(6))) ES_DETAIL_PREFETCH(&EntityAccess::body_if_any(entity_at(6))->extras->tasks);
  if (has_tasks(entity_at(4))) prefetch(root_at(4));
  if (has_tasks(entity_at(2)) && root_at(2)->first_child != nullptr) {
    prefetch(root_at(2)->first_child);
    prefetch(root_at(2)->last_child);
  }
  StrandAccess::prefetch_locals(*next[2]);
}

bool offer_to_tasks(CEntity &entity, const CEntityEvent &event) {
  const bool is_for_first = event.ee_slEvent == EVENTCODE_ETimer || event.ee_slEvent == EVENTCODE_EBegin;
  bool is_taken = false;
  // By depth, the strands whose arms have taken it. A strand comes after its arms and before any other of its
  // depth.
  std::bitset<kDeepestTask + 1> served;
  visit_in_order(
      entity, [](const Task & /*task*/) { return true; },
      [&](Task &task) {
        if (is_for_first && task.kind != Task::Kind::First) return;
        // An arm that fails has had its turn too.
        const bool is_arm = task.kind == Task::Kind::Arm;
        const bool is_served = served[task.depth];
        served[task.depth] = false;
        const bool sibling_took = is_arm && served[task.depth - 1];
        if (is_arm) served[task.depth - 1] = true;
        const bool takes =
            is_served || (can_run(task) && Activation(EntityAccess::core(entity)).run_task(task, event));
        if (is_arm) served[task.depth - 1] = sibling_took || takes;
        is_taken = is_taken || takes;
      });
  return is_taken;
}

void wake_tasks(CEntity &entity, const CEntityEvent *timer_event) {
  Core &core = EntityAccess::core(entity);
  if (Task::Timer &first = tasks_of(entity)->timer;
      timer_event != nullptr && first.expects_expiry(core.fields.tick))
    first = {.due = core.fields.tick, .since = core.fields.tick};
  // A timer that is set meanwhile is due in a later tick.
  const std::int64_t latest = timer_event == nullptr ? Task::Timer::kNever : core.fields.tick;
  const auto may_wake = [latest](const Task &task) { return task.timer.due <= latest; };
  visit_in_order(entity, may_wake, [&](Task &task) {
    if (!can_run(task)) return;
    if (timer_event == nullptr) {
      if (std::exchange(task.is_ready, false)) Activation(core).resume_task(task);
    } else if (task.timer.due <= core.fields.tick) {
      task.timer.reset();
      if (core.observer != nullptr) core.observer->on_dispatch(entity, *timer_event);
      Activation(core).run_task(task, *timer_event);
    }
  });
}

} // namespace es::detail

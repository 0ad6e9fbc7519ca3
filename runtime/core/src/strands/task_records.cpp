#include "strands/task_records.h"

#include <cmath>
#include <unordered_map>

namespace es::detail {
namespace {

using Kind = Task::Kind;
using Waits = StatePlace::Waits;

enum Part : std::uint8_t { kReady = 1, kTimer = 2, kDue = 4, kAwaits = 8 };

std::vector<Task *> all_tasks(const CEntity &entity) {
  std::vector<Task *> tasks;
  if (Task *root = tasks_of(entity)) for_each_task(*root, [&](Task &task) { tasks.push_back(&task); });
  return tasks;
}

std::size_t index_of(const Task &task) {
  const std::vector<Task *> tasks = all_tasks(task.entity);
  return std::ranges::find(tasks, &task) - tasks.begin();
}

std::span<Frame> frames_of(const Task &task) {
  return task.strand == nullptr ? std::span<Frame>() : StrandAccess::frames(*task.strand);
}

bool frames_fit(const Task &task) {
  const std::span<const Frame> frames = frames_of(task);
  const bool is_nested = task.kind == Kind::Arm || task.kind == Kind::Branch;
  for (std::size_t index = is_nested ? 1 : 0; index < frames.size(); ++index)
    if (place_of(*frames[index].state).depth != 0) return false;
  if (!is_nested) return true;
  if (frames.empty() || task.frame >= frames_of(*task.parent).size()) return false;
  const State &own = *frames.front().state;
  const State &outer = *frames_of(*task.parent)[task.frame].state;
  return own.procedure == outer.procedure && place_of(own).depth == place_of(outer).depth + 1 &&
         place_of(own).in_branch == (task.kind == Kind::Branch) &&
         (task.kind == Kind::Branch || place_of(outer).waits == Waits::ForArms);
}

} // namespace

std::string write_tasks(const CEntity &entity) {
  ByteWriter out;
  out.u64(std::bit_cast<std::uint64_t>(tasks_of(entity)->time_scale));
  for_each_task(*tasks_of(entity), [&](const Task &task) {
    std::size_t depth = 0;
    for (const Task *above = task.parent; above != nullptr; above = above->parent) ++depth;
    out.u8(static_cast<std::uint8_t>(task.kind));
    out.varint(depth);
    out.varint(task.frame);
    out.u8((task.is_ready ? kReady : 0) | (task.timer.is_set() ? kTimer : 0) |
           (task.timer.is_running() ? kDue : 0) | (task.awaited != nullptr ? kAwaits : 0));
    if (task.timer.is_set()) {
      out.u64(std::bit_cast<std::uint64_t>(task.timer.left));
      out.varint(static_cast<std::uint64_t>(task.timer.since));
      if (task.timer.is_running()) out.varint(static_cast<std::uint64_t>(task.timer.due));
    }
    if (task.awaited == nullptr) return;
    out.u32(task.awaited->entity.en_ulID);
    out.varint(index_of(*task.awaited));
  });
  return std::string(out.bytes());
}

std::vector<Task *> TaskRestorer::rebuild(CEntity &entity, ByteReader in) {
  drop_tasks(entity);
  Task &root = root_task(entity);
  root.time_scale = std::bit_cast<double>(in.u64());
  if (!(root.time_scale >= 0) || std::isinf(root.time_scale)) in.corrupt("a time scale is out of range");
  std::vector<Task *> tasks;
  // From the root to the task read last.
  std::vector<Task *> path;
  do {
    const auto kind =
        static_cast<Kind>(in.at_most(static_cast<std::uint8_t>(Kind::Awaited), "the kind of a strand"));
    const std::size_t depth =
        in.at_most(std::min<std::size_t>(path.size(), kDeepestTask), "the depth of a strand");
    const auto frame = static_cast<std::uint32_t>(in.at_most(~std::uint32_t{0}, "a frame"));
    if ((kind == Kind::First) != path.empty() || (depth == 0) != path.empty() ||
        (kind == Kind::Awaited && depth != 1))
      in.corrupt("the strands form no tree");
    path.resize(depth);
    Task &task =
        depth == 0
            ? root
            : *tasks.emplace_back(&add_task(EntityAccess::core(entity).pool, *path.back(), kind, frame));
    path.push_back(&task);
    const std::uint8_t parts = in.u8();
    task.is_ready = (parts & kReady) != 0;
    task.timer.reset();
    if ((parts & kTimer) != 0) {
      task.timer.left = std::bit_cast<double>(in.u64());
      task.timer.since = in.tick();
      if (std::isnan(task.timer.left)) in.corrupt("a timer is no number");
      if ((parts & kDue) != 0) task.timer.due = in.tick();
    }
    if ((parts & kAwaits) != 0) awaits_.push_back({&task, in.u32(), in.varint()});
  } while (!in.done());
  return tasks;
}

bool TaskRestorer::attach_frames(CEntity &entity) {
  const std::vector<Task *> tasks = all_tasks(entity);
  if (!std::ranges::all_of(tasks, [](const Task *task) { return frames_fit(*task); })) return false;
  for (Task *task : tasks) {
    if (task->kind != Kind::Arm && task->kind != Kind::Branch) continue;
    task->outer_locals = frames_of(*task->parent)[task->frame].locals;
    StrandAccess::retain(task->outer_locals);
  }
  return true;
}

std::vector<Task *> TaskRestorer::link() {
  std::vector<Task *> abandoned;
  std::unordered_map<ULONG, std::vector<Task *>> tasks;
  for (const Await &await : awaits_) {
    const auto [entry, is_new] = tasks.try_emplace(await.entity);
    if (const CEntity *other =
            is_new ? EntityAccess::core(await.awaiter->entity).entities.find(await.entity) : nullptr)
      entry->second = all_tasks(*other);
    const std::span<const Frame> frames = frames_of(*await.awaiter);
    Task *awaited = await.task < entry->second.size() ? entry->second[await.task] : nullptr;
    if (frames.empty() || place_of(*frames.back().state).waits != Waits::ForOther) {
      if (awaited != nullptr && awaited->kind == Kind::Awaited) abandoned.push_back(awaited);
      continue;
    }
    if (awaited == nullptr || awaited->kind != Kind::Awaited || awaited->awaiter != nullptr) {
      make_ready(*await.awaiter);
      continue;
    }
    await.awaiter->awaited = awaited;
    awaited->awaiter = await.awaiter;
  }
  awaits_.clear();
  return abandoned;
}

} // namespace es::detail

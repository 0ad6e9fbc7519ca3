#include <es/inspect.h>

#include "description/walk.h"

#include <es/shared/value_text.h>

#include <ranges>

namespace es {

using detail::EntityAccess;
using detail::formatted;

namespace {

/// Newest first.
std::vector<FrameInfo> frames_of(const CEntity &entity, const detail::Strand *strand) {
  std::vector<FrameInfo> result;
  if (strand == nullptr) return result;
  for (const detail::Frame &frame : std::views::reverse(detail::StrandAccess::frames(*strand))) {
    const detail::State &state = *frame.state;
    const detail::Procedure &procedure = *state.procedure;
    FrameInfo &info =
        result.emplace_back(FrameInfo{procedure.owner->detail.is_free_procedure
                                          ? procedure.owner->name
                                          : formatted("%s::%s", procedure.owner->name, procedure.name),
                                      procedure.owner->module->source,
                                      state.line,
                                      CTString(state.awaits).c_str(),
                                      {}});
    for (const detail::ValueSlot &slot : EntityAccess::core(entity).layouts().of(frame).slots)
      if (slot.local->in_scope_at(state))
        info.locals.emplace_back(slot.name, detail::print_value(*slot.type, slot.in(frame.locals)));
  }
  return result;
}

std::string describe_frames(const std::vector<FrameInfo> &stack, const std::string &margin) {
  std::string text;
  for (const FrameInfo &frame : stack) {
    text += formatted("%s%s at %s:%u: %s\n", margin, frame.procedure, frame.file, frame.line,
                      frame.awaits.empty() ? "in no wait; the next event runs from here" : frame.awaits);
    for (const auto &[name, value] : frame.locals) text += formatted("%s  %s = %s\n", margin, name, value);
  }
  return text;
}

std::string describe_timer(const CEntity &entity, std::int64_t due, const std::string &margin) {
  return formatted("%stimer: tick %lld, %lld from now\n", margin, static_cast<long long>(due),
                   static_cast<long long>(due - EntityAccess::core(entity).fields.tick));
}

StrandInfo::Kind kind_of(const detail::Task &task) {
  switch (task.kind) {
  case detail::Task::Kind::Arm: return StrandInfo::Kind::Arm;
  case detail::Task::Kind::Branch: return StrandInfo::Kind::Branch;
  case detail::Task::Kind::Awaited: return StrandInfo::Kind::Awaited;
  case detail::Task::Kind::First: break;
  }
  return StrandInfo::Kind::First;
}

StrandInfo info_of(const detail::Task &task) {
  StrandInfo info{.kind = kind_of(task),
                  .frames = frames_of(task.entity, task.strand),
                  .timer = task.timer.is_running() ? std::optional(task.timer.due) : std::nullopt,
                  .awaiter = task.awaiter != nullptr ? &task.awaiter->entity : nullptr,
                  .children = {}};
  for (const detail::Task *child = task.first_child; child != nullptr; child = child->next)
    info.children.push_back(info_of(*child));
  return info;
}

std::string describe_children(const CEntity &entity, const StrandInfo &parent, const std::string &margin) {
  using Kind = StrandInfo::Kind;
  std::string text;
  for (const StrandInfo &strand : parent.children) {
    text += margin +
            (strand.kind == Kind::Arm      ? "arm"
             : strand.kind == Kind::Branch ? "branch"
                                           : "awaited") +
            (strand.awaiter != nullptr ? " by " + title_of(*strand.awaiter) : "") + "\n";
    text += describe_frames(strand.frames, margin + "  ");
    if (strand.timer) text += describe_timer(entity, *strand.timer, margin + "  ");
    text += describe_children(entity, strand, margin + "  ");
  }
  return text;
}

} // namespace

std::vector<FrameInfo> stack_of(const CEntity &entity) {
  return frames_of(entity, detail::StrandAccess::first_strand(entity));
}

StrandInfo strands_of(const CEntity &entity) {
  if (const detail::Task *root = detail::tasks_of(entity)) return info_of(*root);
  return {.frames = stack_of(entity), .timer = timer_of(entity), .children = {}};
}

std::optional<std::int64_t> timer_of(const CEntity &entity) {
  if (const detail::Task *root = detail::tasks_of(entity))
    return root->timer.is_running() ? std::optional(root->timer.due) : std::nullopt;
  const detail::Strand *strand = detail::StrandAccess::first_strand(entity);
  return strand == nullptr ? std::nullopt : detail::TimerWheel::due_tick(*strand);
}

std::string title_of(const CEntity &entity) {
  const CTString &name = entity.GetName();
  return formatted("%s #%u", entity.GetClass().name, entity.en_ulID) +
         (name.Length() > 0 ? " " + detail::quoted(name.view()) : "");
}

std::string describe(const CEntity &entity) {
  std::string text = title_of(entity) + ((entity.GetFlags() & ENF_DELETED) != 0 ? ", destroyed\n" : "\n");
  for (const detail::AttachedTrait &attached : EntityAccess::traits(entity))
    text += formatted("  trait %s\n", attached.type->name);
  const std::vector<FrameInfo> stack = stack_of(entity);
  text += describe_frames(stack, "  ");
  if (stack.empty())
    text += EntityAccess::has(entity, EntityAccess::kInitialized) ? "  no procedure is running\n"
                                                                  : "  not initialised\n";
  if (const auto due = timer_of(entity))
    text += describe_timer(entity, *due, "  ");
  else if (!stack.empty())
    text += "  no timer\n";
  if (const detail::Task *root = detail::tasks_of(entity)) {
    if (root->time_scale != 1) text += formatted("  time scale: %g\n", root->time_scale);
    text += describe_children(entity, info_of(*root), "  ");
  }
  return text;
}

} // namespace es

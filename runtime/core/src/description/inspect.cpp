#include <es/inspect.h>

#include "description/walk.h"

#include <es/shared/value_text.h>

namespace es {

using detail::EntityAccess;
using detail::formatted;

std::vector<FrameInfo> stack_of(const CEntity &entity) {
  std::vector<FrameInfo> result;
  detail::ValuesVisitor visitor([&](const detail::Layout &layout, void *locals) {
    const detail::State &state = *layout.state;
    const detail::Procedure &procedure = *state.procedure;
    FrameInfo &info =
        result.emplace_back(FrameInfo{formatted("%s::%s", procedure.owner->name, procedure.name),
                                      procedure.owner->module->source,
                                      state.line,
                                      CTString(state.awaits).c_str(),
                                      {}});
    for (const detail::ValueSlot &slot : layout.slots)
      if (slot.local->in_scope_at(state))
        info.locals.emplace_back(slot.name, detail::print_value(*slot.type, slot.in(locals)));
  });
  detail::StateWalk(EntityAccess::core(entity), visitor).strands(entity);
  std::reverse(result.begin(), result.end());
  return result;
}

std::optional<std::int64_t> timer_of(const CEntity &entity) {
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
  for (const FrameInfo &frame : stack) {
    text += formatted("  %s at %s:%u: %s\n", frame.procedure, frame.file, frame.line,
                      frame.awaits.empty() ? "in no wait; the next event runs from here" : frame.awaits);
    for (const auto &[name, value] : frame.locals) text += formatted("    %s = %s\n", name, value);
  }
  if (stack.empty())
    text += EntityAccess::has(entity, EntityAccess::kInitialized) ? "  no procedure is running\n"
                                                                  : "  not initialised\n";
  if (const auto due = timer_of(entity))
    text += formatted("  timer: tick %lld, %lld from now\n", static_cast<long long>(*due),
                      static_cast<long long>(*due - EntityAccess::core(entity).fields.tick));
  else if (!stack.empty())
    text += "  no timer\n";
  return text;
}

} // namespace es

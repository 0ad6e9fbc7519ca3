#include <es/inspect.h>

#include "core.h"
#include "stack_access.h"
#include "values.h"

namespace es {

using detail::EntityAccess;
using detail::formatted;

std::vector<FrameInfo> stack_of(const CEntity &entity) {
  std::vector<FrameInfo> result;
  const CRationalEntity *rational = EntityAccess::rational(entity);
  if (rational == nullptr) return result;
  for (const detail::Frame &frame : detail::StackAccess::frames(rational->en_stslStateStack)) {
    const detail::Procedure &procedure = *frame.state->procedure;
    FrameInfo info{formatted("%s::%s", procedure.owner->name, procedure.name),
                   procedure.owner->module->source,
                   frame.state->line,
                   CTString(frame.state->awaits).c_str(),
                   {}};
    for (const detail::Local &local : detail::StackAccess::locals_of(frame))
      if (local.in_scope_at(*frame.state))
        info.locals.emplace_back(local.field.name,
                                 detail::print_value(*local.field.type, local.field.address(frame.locals)));
    result.push_back(std::move(info));
  }
  std::reverse(result.begin(), result.end());
  return result;
}

std::optional<std::int64_t> timer_of(const CEntity &entity) {
  const CRationalEntity *rational = EntityAccess::rational(entity);
  return rational == nullptr ? std::nullopt : detail::TimerWheel::due_tick(*rational);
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
                      static_cast<long long>(*due - EntityAccess::core(entity).tick));
  else if (!stack.empty())
    text += "  no timer\n";
  return text;
}

} // namespace es

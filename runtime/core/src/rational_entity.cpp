#include "activation_inline.h"
#include "entity_traits.h"

using es::detail::Activation;
using es::detail::Core;
using es::detail::EntityAccess;
using es::detail::StackAccess;

CRationalEntity::~CRationalEntity() {
  Core &core = EntityAccess::core(*this);
  core.timers.cancel(*this);
  StackAccess::clear(en_stslStateStack, core.pool);
}

BOOL CRationalEntity::HandleEvent(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  bool taken = false;
  if (core.running == nullptr || !core.running->take_relayed(*this, event, taken)) {
    taken = EntityAccess::work_on(*this, [&] {
      if (es::detail::offer_unless_past_traits(*this, event)) return true;
      Activation::disturb(core, *this);
      return Activation(core).run(*this, event,
                                  EntityAccess::has(*this, EntityAccess::kDispatchesDirectly) &&
                                      core.observer == nullptr);
    });
  }
  return static_cast<BOOL>(taken);
}

void CRationalEntity::OnInitialize(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  EntityAccess::work_on(*this, [&] {
    UnsetTimer();
    Activation::disturb(core, *this);
    StackAccess::unwind(en_stslStateStack, 0, core.pool);
    const es::detail::Procedure *main = EntityAccess::loaded_class(*this).main();
    if (main == nullptr) return;
    StackAccess::push(en_stslStateStack, main->states.front(), core.pool);
    if (core.observer != nullptr) core.observer->on_transition(*this, es::Transition::Start);
    if (core.observer != nullptr) core.observer->on_dispatch(*this, event);
    es::detail::handle_past_traits(*this, event);
  });
}

void CRationalEntity::Copy(CEntity &other, ULONG flags) {
  CLiveEntity::Copy(other, flags);
  if ((flags & COPY_REINIT) != 0 || &other == this) return;
  Core &core = EntityAccess::core(*this);
  const auto &original = static_cast<const CRationalEntity &>(other);
  EntityAccess::work_on(*this, [&] {
    Activation::disturb(core, *this);
    StackAccess::unwind(en_stslStateStack, 0, core.pool);
    for (const es::detail::Frame &frame : StackAccess::frames(original.en_stslStateStack)) {
      StackAccess::push(en_stslStateStack, *frame.state, core.pool);
      void *locals = StackAccess::frames(en_stslStateStack).back().locals;
      for (const es::detail::Local &local : StackAccess::locals_of(frame))
        local.field.type->assign(local.field.address(locals), local.field.address(frame.locals));
    }
    if (const auto due = es::detail::TimerWheel::due_tick(original))
      core.timers.set(*this, core.tick, *due);
    else
      UnsetTimer();
    if (core.observer != nullptr) core.observer->on_transition(*this, es::Transition::Start);
  });
}

void CRationalEntity::SetTimerAfter(TIME delay) {
  Core &core = EntityAccess::core(*this);
  core.enter([&] { core.set_timer(*this, delay); });
}

void CRationalEntity::SetTimerAt(TIME time) {
  Core &core = EntityAccess::core(*this);
  // Measured from the clock as scripts see it, so that its rounding cancels out of `CurrentTick() + delay`.
  core.enter([&] { core.set_timer(*this, static_cast<double>(time) - static_cast<TIME>(core.seconds())); });
}

void CRationalEntity::UnsetTimer() { EntityAccess::core(*this).timers.cancel(*this); }

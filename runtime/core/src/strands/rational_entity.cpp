#include "strands/activation_inline.h"
#include "traits/entity_traits.h"

using es::detail::Activation;
using es::detail::Core;
using es::detail::EntityAccess;
using es::detail::StrandAccess;

CRationalEntity::~CRationalEntity() { StrandAccess::clear(*this, EntityAccess::core(*this)); }

BOOL CRationalEntity::HandleEvent(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  bool taken = false;
  if (!Activation::take_relayed(core, *this, event, taken)) {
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
    StrandAccess::unwind(*this, 0, core.pool);
    const es::detail::Procedure *main = EntityAccess::loaded_class(*this).main();
    if (main == nullptr) return;
    StrandAccess::push(*this, main->states.front(), core.pool);
    if (core.observer != nullptr) core.observer->on_transition(*this, es::Transition::Start);
    if (core.observer != nullptr) core.observer->on_dispatch(*this, event);
    es::detail::handle_past_traits(*this, event);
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

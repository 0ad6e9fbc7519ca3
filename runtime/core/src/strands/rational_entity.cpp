#include "strands/activation_inline.h"
#include "traits/entity_traits.h"

using es::detail::Activation;
using es::detail::Core;
using es::detail::EntityAccess;
using es::detail::StrandAccess;

namespace {

void set_timer(CRationalEntity &entity, double delay) {
  if (es::detail::has_tasks(entity))
    es::detail::set_task_timer(EntityAccess::core(entity), Activation::running_task(entity), delay);
  else
    EntityAccess::core(entity).set_timer(entity, delay);
}

} // namespace

CRationalEntity::~CRationalEntity() {
  es::detail::drop_tasks(*this);
  StrandAccess::clear(*this, EntityAccess::core(*this));
}

BOOL CRationalEntity::HandleEvent(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  bool taken = false;
  if (!Activation::take_relayed(core, *this, event, taken)) {
    taken = EntityAccess::work_on(*this, [&] {
      if (es::detail::offer_unless_past_traits(*this, event)) return true;
      Activation::disturb(core, *this);
      if (es::detail::has_tasks(*this)) return es::detail::offer_to_tasks(*this, event);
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
    Activation::disturb(core, *this);
    es::detail::leave_all_blocks(*this);
    if (es::detail::Task *root = es::detail::tasks_of(*this)) root->timer.reset();
    core.timers.cancel(*this);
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
  core.enter([&] { set_timer(*this, delay); });
}

void CRationalEntity::SetTimerAt(TIME time) {
  Core &core = EntityAccess::core(*this);
  // Measured from the clock as scripts see it, so that its rounding cancels out of `CurrentTick() + delay`.
  core.enter([&] { set_timer(*this, static_cast<double>(time) - static_cast<TIME>(core.seconds())); });
}

void CRationalEntity::UnsetTimer() {
  if (!es::detail::has_tasks(*this)) return EntityAccess::core(*this).timers.cancel(*this);
  Activation::running_task(*this).timer.reset();
  es::detail::schedule_tasks(*this);
}

void CRationalEntity::SetTimeScale(double scale) {
  EntityAccess::work_on(*this, [&] { es::detail::set_time_scale(*this, scale); });
}

double CRationalEntity::GetTimeScale() const {
  return es::detail::has_tasks(*this) ? es::detail::tasks_of(*this)->time_scale : 1;
}

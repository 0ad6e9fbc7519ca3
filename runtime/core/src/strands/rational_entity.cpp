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

/// A deadline has been rounded to a float, which late in a game moves it by more than the tolerance of a
/// delay. One that is a tick's time but for that rounding means that tick.
double delay_until(const Core &core, TIME deadline) {
  const auto clock = static_cast<TIME>(core.seconds());
  const double delay = static_cast<double>(deadline) - clock;
  // Made in this tick as `CurrentTick() + delay`, so the rounding of the clock cancels out.
  const double whole = std::round(delay / core.tick_length()) * core.tick_length();
  if (clock + static_cast<TIME>(whole) == deadline) return whole;
  // Made in an earlier tick, whose clock was rounded another way.
  const double ahead = deadline - core.seconds();
  const double nearest = std::round(ahead / core.tick_length()) * core.tick_length();
  const double resolution = std::nextafter(deadline, THINKTIME_NEVER) - deadline;
  return std::abs(ahead - nearest) <= resolution ? nearest : delay;
}

} // namespace

CRationalEntity::CRationalEntity() = default;

CRationalEntity::~CRationalEntity() {
  es::detail::drop_tasks(*this);
  StrandAccess::clear(*this, EntityAccess::core(*this));
}

BOOL CRationalEntity::HandleEvent(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  bool taken = false;
  if (!Activation::take_relayed(core, *this, event, taken)) {
    const auto offer = [&] {
      if (es::detail::offer_unless_past_traits(*this, event)) return true;
      Activation::disturb(core, *this);
      if (es::detail::has_tasks(*this)) return es::detail::offer_to_tasks(*this, event);
      return Activation(core).run(*this, event, es::detail::bit_of_event(event.ee_slEvent),
                                  EntityAccess::has(*this, EntityAccess::kDispatchesDirectly) &&
                                      core.observer == nullptr);
    };
    EntityAccess::work_reporting(*this, [&] { taken = offer(); });
  }
  return static_cast<BOOL>(taken);
}

void CRationalEntity::OnInitialize(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  EntityAccess::work_on(*this, [&] {
    es::detail::leave_all_blocks(*this);
    es::detail::renew_root(*this);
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

void CRationalEntity::OnEnd() { UnsetTimer(); }

void CRationalEntity::SetTimerAfter(TIME delay) {
  Core &core = EntityAccess::core(*this);
  core.enter([&] { set_timer(*this, delay); });
}

void CRationalEntity::SetTimerAt(TIME time) {
  Core &core = EntityAccess::core(*this);
  core.enter([&] { set_timer(*this, delay_until(core, time)); });
}

void CRationalEntity::SetTimerAtTick(INDEX64 tick) {
  Core &core = EntityAccess::core(*this);
  const auto ticks = static_cast<double>(Max<INDEX64>(tick, core.fields.tick) - core.fields.tick);
  core.enter([&] { set_timer(*this, ticks * core.tick_length()); });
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

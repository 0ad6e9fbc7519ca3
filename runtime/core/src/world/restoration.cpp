// Telling everyone that a load, a reload or a rollback is complete.
#include "traits/entity_traits.h"

namespace es::detail {

void Core::announce(Restoration how) {
  const Entry entry(*this);
  const auto attempt = [this](const auto &code) {
    try {
      code();
    } catch (...) {
      failures.record();
    }
  };
  attempt([&] { host().on_restored(how); });
  for (const std::unique_ptr<System> &system : systems) attempt([&] { system->on_restored(how); });
  if (!registry.has_restoration_hooks()) return;
  const std::vector<CEntity *> alive = entities.alive();
  for (const CEntityPointer &entity : std::vector<CEntityPointer>(alive.begin(), alive.end())) {
    attempt([&] { tell_traits_restored(*entity, how); });
    if (!is_destroyed(*entity))
      attempt([&] { EntityAccess::work_within(*entity, [&] { entity->OnRestored(how); }); });
  }
}

} // namespace es::detail

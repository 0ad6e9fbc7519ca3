#include "core.h"

namespace es {

using detail::Core;
using detail::EntityAccess;

CWorld &System::world() const { return *core_; }

std::int64_t System::now() const { return core_->tick; }

double System::tick_length() const { return core_->tick_length; }

std::vector<CEntity *> System::entities() const { return core_->entities.alive(); }

void System::attempt(CEntity &entity, const std::function<void()> &code) const {
  const CEntityPointer held(&entity);
  try {
    code();
  } catch (...) {
    core_->locate_failure(entity, nullptr);
    core_->record_failure();
  }
}

CWorld &running_world() { return detail::current_core(); }

System &add_system(CWorld &world, std::unique_ptr<System> system) {
  auto &core = static_cast<Core &>(world);
  if (system == nullptr || system->name().empty()) throw Error("a system must have a name");
  if (find_system(world, system->name()) != nullptr)
    throw Error("the world already has a system named '" + std::string(system->name()) + "'");
  EntityAccess::set_core(*system, core);
  const auto next = std::ranges::find_if(
      core.systems, [&](const std::unique_ptr<System> &other) { return other->name() > system->name(); });
  return **core.systems.insert(next, std::move(system));
}

System *find_system(const CWorld &world, std::string_view name) {
  for (const std::unique_ptr<System> &system : static_cast<const Core &>(world).systems)
    if (system->name() == name) return system.get();
  return nullptr;
}

} // namespace es

#include "world/core.h"

namespace es {

using detail::Core;

CWorld &System::world() const { return *core_; }

std::int64_t System::now() const { return core_->fields.tick; }

double System::tick_length() const { return core_->tick_length(); }

std::vector<CEntity *> System::entities() const { return core_->entities.alive(); }

void System::attempt(CEntity &entity, const std::function<void()> &code) const {
  const CEntityPointer held(&entity);
  try {
    code();
  } catch (...) {
    core_->failures.locate(entity, nullptr);
    core_->failures.record();
  }
}

CWorld &running_world() { return detail::current_core(); }

System &add_system(CWorld &world, std::unique_ptr<System> system) {
  return static_cast<Core &>(world).systems.add(std::move(system), /*is_added_by_use=*/false);
}

System *find_system(const CWorld &world, std::string_view name) {
  return static_cast<const Core &>(world).systems.find(name);
}

namespace detail {

System &use_system(CWorld &world, std::string_view name, std::unique_ptr<System> (*make)()) {
  Systems &systems = static_cast<Core &>(world).systems;
  System *present = systems.resume(name);
  return present != nullptr ? *present : systems.add(make(), /*is_added_by_use=*/true);
}

std::string data_of(const System &system) {
  CTMemoryStream stream;
  system.write(stream);
  return std::string(stream.view());
}

SystemRoll system_roll(const CWorld &world) { return static_cast<const Core &>(world).systems.roll(); }

void follow_system_roll(CWorld &world, const SystemRoll &roll) {
  auto &core = static_cast<Core &>(world);
  core.enter([&] {
    for (const auto &[name, runs] : roll) {
      if (!runs || core.systems.find(name) != nullptr) continue;
      // The load would have resumed it for any data.
      CTMemoryStream nothing;
      if (System *resumed = core.systems.resume(name)) resumed->read(nothing);
    }
    core.systems.suspend_if([&](const System &system) {
      const auto found = roll.find(system.name());
      return found == roll.end() ? Systems::is_added_by_use(system) : !found->second;
    });
  });
}

Systems::List::iterator Systems::place_for(std::string_view name) {
  return std::ranges::find_if(running_,
                              [&](const std::unique_ptr<System> &other) { return other->name() > name; });
}

std::unique_ptr<System> Systems::fresh_like(const System &system) const {
  std::unique_ptr<System> fresh = system.make_fresh();
  if (fresh == nullptr)
    throw Error("make_fresh() of the system '" + std::string(system.name()) + "' gave null");
  fresh->core_ = &core_;
  fresh->is_added_by_use_ = system.is_added_by_use_;
  return fresh;
}

System &Systems::add(std::unique_ptr<System> system, bool is_added_by_use) {
  if (system == nullptr || system->name().empty()) throw Error("a system must have a name");
  const std::string name(system->name());
  if (find(name) != nullptr) throw Error("the world already has a system named '" + name + "'");
  suspended_.remove_if([&](const std::unique_ptr<System> &other) { return other->name() == name; });
  system->core_ = &core_;
  system->is_added_by_use_ = is_added_by_use;
  return **running_.insert(place_for(name), std::move(system));
}

void Systems::add_fresh(const Systems &others) {
  for (const std::unique_ptr<System> &system : others.running_)
    add(fresh_like(*system), system->is_added_by_use_);
  for (const std::unique_ptr<System> &system : others.suspended_) suspended_.push_back(fresh_like(*system));
}

System *Systems::find(std::string_view name) const {
  const auto found = std::ranges::find(running_, name, &System::name);
  return found == running_.end() ? nullptr : found->get();
}

System *Systems::resume(std::string_view name) {
  if (System *present = find(name)) return present;
  const auto found = std::ranges::find(suspended_, name, &System::name);
  if (found == suspended_.end()) return nullptr;
  running_.splice(place_for(name), suspended_, found);
  return found->get();
}

void Systems::suspend_if(const std::function<bool(const System &)> &is_absent) {
  std::vector<List::iterator> absent;
  for (auto system = running_.begin(); system != running_.end(); ++system)
    if (!(*system)->outlasts_rollback() && is_absent(**system)) absent.push_back(system);
  // All are emptied first, since the destructor of an entity that one lets go of may use another.
  for (const List::iterator system : absent) {
    CTMemoryStream stream(data_of(*fresh_like(**system)));
    (*system)->read(stream);
  }
  for (const List::iterator system : absent) suspended_.splice(suspended_.end(), running_, system);
}

SystemRoll Systems::roll() const {
  SystemRoll result;
  for (const std::unique_ptr<System> &system : running_) result.emplace(system->name(), true);
  for (const std::unique_ptr<System> &system : suspended_) result.emplace(system->name(), false);
  return result;
}

void Systems::clear() {
  // Taken out first, since letting go of an entity calls each system that is left.
  List all = std::exchange(running_, {});
  all.splice(all.end(), suspended_);
}

} // namespace detail
} // namespace es

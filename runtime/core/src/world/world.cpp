#include "entities/entity_access.h"

#include <es/shared/text.h>

#include <cmath>

using es::detail::Core;

CEntity *CWorld::CreateEntity_t(const CPlacement3D &placement, const CTFileName &classFile) {
  auto &core = static_cast<Core &>(*this);
  return core.enter([&] {
    std::string problem;
    const es::EntityClass *type = core.registry.find_class_file(classFile.view(), problem);
    if (type == nullptr) ThrowF_t("cannot load the class \"%s\": %s", classFile, problem);
    return core.create(*type, placement);
  });
}

CEntity *CWorld::CopyEntityInWorld(CEntity &original, const CPlacement3D &placement) {
  auto &core = static_cast<Core &>(*this);
  return core.enter([&] {
    CEntity *copy = core.create(original.GetClass(), placement);
    copy->Copy(original, COPY_REINIT);
    copy->Initialize();
    return copy;
  });
}

CEntity *CWorld::EntityFromID(ULONG id) const {
  // Whether a destroyed entity is still in memory depends on the pointers that the host holds.
  CEntity *entity = static_cast<const Core &>(*this).entities.find(id);
  return entity == nullptr || es::detail::is_destroyed(*entity) ? nullptr : entity;
}

namespace es {
namespace {

void check_budget(std::int64_t budget) {
  if (budget < 1) throw Error("the budget must be at least 1");
}

WorldOptions checked(const WorldOptions &options) {
  if (!std::isfinite(options.ticks_per_second) || options.ticks_per_second <= 0)
    throw Error("ticks_per_second must be a positive number");
  check_budget(options.budget);
  return options;
}

} // namespace

World::World(const WorldOptions &options) : core_(new Core(checked(options))) {}

World::World(const Catalog &catalog, const WorldOptions &options) : World(options) { add(catalog); }

World::~World() { core_->close(); }

void World::add(const Catalog &catalog) { core_->registry.add(catalog); }

void World::add(const EntityClass &type) { core_->registry.add(type.module); }

std::vector<const EntityClass *> World::classes() const {
  std::vector<const EntityClass *> classes = core_->registry.classes();
  std::erase_if(classes, [](const EntityClass *type) { return type->detail.is_free_procedure; });
  return classes;
}

namespace {

/// An abstract one counts only if there is no other.
std::vector<const EntityClass *> classes_shown_as(const World &world, std::string_view name) {
  std::vector<const EntityClass *> found = world.classes();
  const bool is_shown = std::ranges::count(found, name, &EntityClass::display_name) > 0;
  std::erase_if(found, [&](const EntityClass *type) {
    return name.empty() || (is_shown ? type->display_name : detail::unqualified(type->name)) != name;
  });
  if (!std::ranges::all_of(found, &EntityClass::is_abstract))
    std::erase_if(found, [](const EntityClass *type) { return type->is_abstract(); });
  return found;
}

} // namespace

const EntityClass *World::find_class(std::string_view name) const {
  if (const EntityClass *type = core_->registry.find_class(name)) return type;
  const std::vector<const EntityClass *> shown = classes_shown_as(*this, name);
  return shown.size() == 1 ? shown.front() : nullptr;
}

void World::add(const TraitType &type) { core_->registry.add(type.module); }

std::vector<const TraitType *> World::traits() const { return core_->registry.traits(); }

const TraitType *World::find_trait(std::string_view name) const { return core_->registry.find_trait(name); }

std::vector<const EventType *> World::events() const { return core_->registry.events(); }

CEntity *World::create(const EntityClass &type, const CPlacement3D &placement) {
  return core_->enter([&] { return core_->create(type, placement); });
}

CEntity *World::create(std::string_view class_name, const CPlacement3D &placement) {
  const EntityClass *type = find_class(class_name);
  if (type != nullptr) return create(*type, placement);
  const std::vector<const EntityClass *> shown = classes_shown_as(*this, class_name);
  if (!shown.empty())
    throw Error("'" + std::string(class_name) + "' could mean " + shown[0]->name + " or " + shown[1]->name);
  throw Error("the world knows no class '" + std::string(class_name) + "'; is its catalog added?");
}

std::vector<CEntity *> World::entities() const { return core_->entities.alive(); }

CWorld &World::script_world() const { return *core_; }

CEntity *World::find(ULONG id) const { return core_->entities.find(id); }

void World::tick() {
  core_->reporting([this] { core_->run_tick(); });
}

void World::drain() {
  core_->reporting([this] { core_->run_drain(); });
}

std::int64_t World::now() const { return core_->fields.tick; }

double World::tick_length() const { return core_->tick_length(); }

bool World::idle() const {
  const bool has_tick_hook =
      core_->fields.world_base != nullptr && core_->fields.world_base->detail.hooks.world_tick != nullptr;
  return core_->queue.size() == 0 && core_->timers.empty() && !has_tick_hook && core_->traits.idle() &&
         std::ranges::all_of(core_->systems, [](const auto &system) { return system->idle(); });
}

void World::render(const std::function<void()> &draw) {
  const auto render_all = [&] {
    const detail::Modes::Scope rendering(core_->modes, detail::Mode::Rendering);
    if (core_->fields.world_base != nullptr && core_->fields.world_base->detail.hooks.world_render != nullptr)
      core_->fields.world_base->detail.hooks.world_render(core_);
    if (draw) draw();
  };
  core_->reporting([&] { core_->enter(render_all); });
}

void World::enter(const std::function<void()> &code) { core_->enter(code); }

void World::purge() {
  core_->require_host("purge");
  core_->enter([&] { core_->classes.purge(); });
  core_->stock.purge();
}

std::vector<const Asset *> World::assets() const { return core_->stock.all(); }

const std::vector<LateLoad> &World::late_loads() const { return core_->classes.late_loads; }

void World::put_context(const detail::ContextType &type, void *object) { core_->contexts.set(type, object); }

void World::set_budget(std::int64_t budget) {
  check_budget(budget);
  core_->options.budget = budget;
}

void World::set_observer(Observer *observer) { core_->set_observer(observer); }

PrecachePolicy precache_policy(const CWorld &world) {
  return static_cast<const Core &>(world).options.precache;
}

void set_precache_policy(CWorld &world, PrecachePolicy policy) {
  static_cast<Core &>(world).options.precache = policy;
}

} // namespace es

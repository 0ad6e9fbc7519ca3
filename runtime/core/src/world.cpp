#include "core.h"
#include "entity_traits.h"
#include "stack_access.h"
#include "values.h"

#include <cmath>

using es::detail::Core;
using es::detail::EntityAccess;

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

CEntity *CWorld::EntityFromID(ULONG id) const { return static_cast<const Core &>(*this).entities.find(id); }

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

/// Makes the pointers in a copy's properties and kept locals lead to the other copies, or nowhere.
void redirect_pointers(CEntity &copy, const std::unordered_map<const CEntity *, CEntity *> &copies) {
  const auto redirect = [&](CEntityPointer &pointer) {
    const auto found = copies.find(pointer);
    pointer = found == copies.end() ? nullptr : found->second;
  };
  detail::for_each_property(copy, [&](const Property &property) {
    detail::for_each_pointer(*property.value_type, property.address(copy), redirect);
  });
  if (const CRationalEntity *rational = EntityAccess::rational(copy))
    for (const detail::Frame &frame : detail::StackAccess::frames(rational->en_stslStateStack))
      for (const detail::Local &local : detail::StackAccess::locals_of(frame))
        detail::for_each_pointer(*local.field.type, local.field.address(frame.locals), redirect);
}

} // namespace

World::World(const WorldOptions &options) : core_(new Core(checked(options))) {}

World::World(const Catalog &catalog, const WorldOptions &options) : World(options) { add(catalog); }

World::~World() { core_->close(); }

void World::add(const Catalog &catalog) {
  std::size_t count = 0;
  while (catalog.modules[count] != nullptr) ++count;
  core_->registry.add({catalog.modules, count});
}

void World::add(const EntityClass &type) { core_->registry.add(type.module); }

std::vector<const EntityClass *> World::classes() const { return core_->registry.classes(); }

namespace {

/// An abstract one counts only if there is no other.
std::vector<const EntityClass *> classes_shown_as(const World &world, std::string_view name) {
  std::vector<const EntityClass *> found = world.classes();
  std::erase_if(found, [&](const EntityClass *type) { return name.empty() || type->display_name != name; });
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

std::vector<CEntity *> World::copy(std::span<CEntity *const> group, CopyKind kind) {
  for (const CEntity *original : group)
    if (original == nullptr || original->GetWorld() != core_ || (original->GetFlags() & ENF_DELETED) != 0)
      throw Error("only entities that are in this world can be copied");
  return core_->enter([&] {
    std::vector<CEntityPointer> held;
    std::unordered_map<const CEntity *, CEntity *> copies;
    for (CEntity *original : group) {
      held.emplace_back(core_->create(original->GetClass(), original->GetPlacement()));
      held.back()->Copy(*original, kind == CopyKind::Exact ? 0 : COPY_REINIT);
      copies.emplace(original, held.back());
    }
    for (std::size_t index = 0; index < group.size(); ++index) {
      redirect_pointers(*held[index], copies);
      if (const auto parent = copies.find(group[index]->GetParent()); parent != copies.end())
        held[index]->SetParent(parent->second);
    }
    if (kind == CopyKind::Restarting)
      for (const CEntityPointer &copy : held)
        if ((copy->GetFlags() & ENF_DELETED) == 0) copy->Initialize();
    std::vector<CEntity *> result;
    result.reserve(held.size());
    for (const CEntityPointer &copy : held)
      result.push_back((copy->GetFlags() & ENF_DELETED) == 0 ? copy.ep_pen : nullptr);
    return result;
  });
}

std::vector<CEntity *> World::entities() const { return core_->entities.alive(); }

CWorld &World::script_world() const { return *core_; }

CEntity *World::find(ULONG id) const { return core_->entities.find(id); }

void World::tick() { core_->run_tick(); }

void World::drain() { core_->run_drain(); }

std::int64_t World::now() const { return core_->tick; }

double World::tick_length() const { return core_->tick_length; }

bool World::idle() const {
  const bool has_tick_hook =
      core_->world_base != nullptr && core_->world_base->detail.hooks.world_tick != nullptr;
  return core_->queue.size() == 0 && core_->timers.empty() && !has_tick_hook &&
         std::ranges::all_of(core_->trait_stores, [](const auto &entry) { return entry.second.idle(); }) &&
         std::ranges::all_of(core_->systems, [](const auto &system) { return system->idle(); });
}

void World::render(const std::function<void()> &draw) {
  core_->enter([&] {
    const detail::Counted rendering(core_->rendering);
    if (core_->world_base != nullptr && core_->world_base->detail.hooks.world_render != nullptr)
      core_->world_base->detail.hooks.world_render(core_);
    if (draw) draw();
  });
}

void World::enter(const std::function<void()> &code) { core_->enter(code); }

void World::purge() {
  core_->require_host("purge");
  core_->enter([&] { core_->classes.purge(); });
  core_->stock.purge();
}

std::vector<const Asset *> World::assets() const { return core_->stock.all(); }

const std::vector<LateLoad> &World::late_loads() const { return core_->late_loads; }

void World::set_budget(std::int64_t budget) {
  check_budget(budget);
  core_->options.budget = budget;
}

void World::set_observer(Observer *observer) { core_->observer = observer; }

PrecachePolicy precache_policy(const CWorld &world) {
  return static_cast<const Core &>(world).options.precache;
}

void set_precache_policy(CWorld &world, PrecachePolicy policy) {
  static_cast<Core &>(world).options.precache = policy;
}

} // namespace es

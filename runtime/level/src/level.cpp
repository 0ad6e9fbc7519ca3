// Carrying out a plan, and the library's public functions.
#include "key_values.h"
#include "map_events.h"
#include "plan.h"
#include <es/shared/files.h>
#include <es/shared/suggestion.h>

#include <es/level/SolidBrush.h>
#include <es/properties.h>
#include <es/scene/Drawn.h>
#include <es/scene/host.h>
#include <es/shared/paths.h>
#include <es/snapshot.h>

namespace es::level {
namespace {

using namespace detail;
using es::detail::to_lower;

bool is_there(const CEntity &entity) { return (entity.GetFlags() & ENF_DELETED) == 0; }

using Names = std::unordered_map<std::string, CEntity *>;

/// The level's own entity of a name comes before one that was in the world.
CEntity *resolve(MapEvents &events, const Names &own, std::string_view written) {
  const std::string name = to_lower(es::detail::trimmed(written));
  if (const auto found = own.find(name); found != own.end()) return found->second;
  const std::vector<CEntity *> others = events.find_all(name);
  return others.empty() ? nullptr : others.front();
}

void set_pointers(MapEvents &events, const Names &own, CEntity &entity, const Recipe &recipe) {
  for (const Setting &setting : recipe.settings) {
    std::string text;
    std::size_t done = 0;
    for (const Reference &reference : setting.references) {
      const CEntity *target = resolve(events, own, reference.name);
      text.append(setting.text, done, reference.offset - done);
      text += target == nullptr ? "null" : "#" + std::to_string(target->en_ulID);
      done = reference.offset + reference.size;
    }
    if (!setting.references.empty()) set_text(entity, *setting.property, text + setting.text.substr(done));
  }
}

/// An editor shows brushes where they are drawn, whichever way their entity faces.
void give_drawn_box(CEntity &entity, const FLOATaabbox3D &box) {
  entity.AddTrait<Collider>()->m_boxShape = box;
  if (const ANGLE3D &angles = entity.GetPlacement().pl_OrientationAngle; angles != ANGLE3D())
    entity.AddTrait<Drawn>()->m_aUnturned = angles;
}

/// Fills `made` as it goes, so that the caller knows what to take back if a script fails.
void carry_out(MapEvents &events, const Plan &plan, std::vector<CEntityPointer> &made) {
  std::size_t line = 0;
  const auto for_each = [&](const auto &step) {
    for (std::size_t index = 0; index < plan.entities.size(); ++index) {
      line = plan.entities[index].line;
      step(plan.entities[index], index);
    }
  };
  events.dictionary = plan.dictionary;
  Names own;
  try {
    for_each([&](const PlannedEntity &planned, std::size_t /*index*/) {
      CEntity &entity = *made.emplace_back(make(events.owner, planned.recipe, planned.placement));
      if (!planned.drawn_box.IsEmpty()) give_drawn_box(entity, planned.drawn_box);
      if (!planned.links.empty()) entity.AddTrait<MapEntity>()->m_strLinks = CTString(planned.links);
      if (planned.name.empty()) return;
      set_name(entity, CTString(planned.name));
      own.emplace(to_lower(planned.name), &entity);
    });
    // They take the last ids, but are in place before any script of the level runs.
    for (FLOATaabbox3D box : plan.solids) {
      CEntity &solid = *made.emplace_back(events.owner.create<CSolidBrush>({box.Center(), {}}));
      give_drawn_box(solid, box -= box.Center());
      solid.Initialize();
    }
    for_each([&](const PlannedEntity &planned, std::size_t index) {
      set_pointers(events, own, *made[index], planned.recipe);
      if (!planned.parent.empty()) made[index]->SetParent(resolve(events, own, planned.parent));
    });
    for_each([&](const PlannedEntity & /*planned*/, std::size_t index) {
      if (is_there(*made[index])) made[index]->Initialize();
    });
  } catch (const std::exception &error) {
    throw Error(Place{plan.path, line}.text() + ": this entity fails: " + error.what());
  }
  for (const std::string &warning : plan.warnings) events.owner.enter([&] { WarningMessage("%s", warning); });
}

std::string read_level(const Options &options, const std::string &path) {
  Problems problems;
  const std::optional<std::string> bytes = read_bytes(options, path, kLargestFile, {path}, problems);
  problems.throw_if_any();
  try {
    return es::detail::plain_text(*bytes);
  } catch (const Error &error) {
    throw Error(path + ": cannot read the file: " + error.what());
  }
}

std::function<void()> prepare_next_level(World &world, const std::string &name) {
  const Options &options = MapEvents::of(world.script_world()).options;
  const std::string path = beside(es::detail::to_text(es::detail::to_path(options.root) / ""), name);
  std::vector<CEntity *> staying = world.entities();
  std::erase_if(staying, [](const CEntity *entity) { return (entity->GetFlags() & ENF_CROSSESLEVELS) == 0; });
  return
      [&world, plan = std::make_shared<Plan>(plan_level(world, read_level(options, path), path, staying))] {
        MapEvents &events = MapEvents::of(world.script_world());
        events.drop_pending();
        std::vector<CEntityPointer> made;
        carry_out(events, *plan, made);
      };
}

MapEvents &installed(World &world) {
  if (find_system(world.script_world(), MapEvents::kName) == nullptr) install(world);
  return MapEvents::of(world.script_world());
}

std::vector<CEntity *> load_text(World &world, std::string_view text, const std::string &path) {
  MapEvents &events = installed(world);
  const Plan plan = plan_level(world, text, path, world.entities());
  Snapshot before;
  try {
    before.take(world);
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): the entities are then destroyed instead.
  }
  const std::shared_ptr<const Dictionary> old_dictionary = events.dictionary;
  std::vector<CEntityPointer> made;
  try {
    carry_out(events, plan, made);
  } catch (const Error &) {
    events.dictionary = old_dictionary;
    if (before.empty())
      for (const CEntityPointer &entity : made) entity->Destroy();
    made.clear();
    if (!before.empty()) before.restore(world);
    throw;
  }
  std::vector<CEntity *> result;
  for (const CEntityPointer &entity : std::span(made).first(plan.entities.size()))
    if (is_there(*entity)) result.push_back(entity);
  return result;
}

} // namespace

void install(World &world, const Options &options) {
  world.add(MapEntity::es_trait);
  world.add(Collider::es_trait);
  world.add(Drawn::es_trait);
  world.add(detail::CSolidBrush::es_class);
  if (System *present = find_system(world.script_world(), MapEvents::kName))
    static_cast<MapEvents *>(present)->options = options;
  else
    add_system(world.script_world(), std::make_unique<MapEvents>(world, options));
  scene::set_level_source(world,
                          [&world](const std::string &name) { return prepare_next_level(world, name); });
}

std::vector<CEntity *> load_level(World &world, std::string_view text, const std::string &path) {
  const Options in_memory{.read_file = [text](const std::string &) { return std::string(text); }};
  return load_text(world, read_level(in_memory, path), path);
}

std::vector<CEntity *> load_level_file(World &world, const std::string &path) {
  return load_text(world, read_level(installed(world).options, path), path);
}

void load_dictionary(World &world, const std::string &path) {
  MapEvents &events = installed(world);
  Problems problems;
  std::shared_ptr<const Dictionary> dictionary =
      read_dictionary(world, events.options, path, {path}, problems);
  problems.throw_if_any();
  events.dictionary = std::move(dictionary);
}

std::size_t pending_count(const World &world) {
  const System *events = find_system(world.script_world(), MapEvents::kName);
  return events == nullptr ? 0 : static_cast<const MapEvents *>(events)->pending_count();
}

CEntity *create(CWorld &world, const CTString &definition, const CPlacement3D &placement) {
  MapEvents &events = MapEvents::of(world);
  // A script that runs while the entity is made may load another.
  const std::shared_ptr<const Dictionary> dictionary = events.dictionary;
  if (!dictionary) FatalError("there is no definition '%s', since the world has no dictionary", definition);
  const Recipe *recipe = dictionary->find(definition.view());
  if (recipe == nullptr)
    FatalError("%s has no definition '%s'%s", dictionary->path, definition,
               es::detail::suggestion(definition.view(), dictionary->names(), "definitions"));
  CEntity *entity = make(events.owner, *recipe, placement);
  set_pointers(events, {}, *entity, *recipe);
  return entity;
}

CEntity *spawn(CWorld &world, const CTString &definition, const CPlacement3D &placement) {
  const CEntityPointer entity = create(world, definition, placement);
  entity->Initialize();
  return is_there(*entity) ? entity.ep_pen : nullptr;
}

std::vector<CEntity *> find_all(CWorld &world, const CTString &name) {
  return MapEvents::of(world).find_all(name.view());
}

CEntityPointer find(CWorld &world, const CTString &name) {
  const std::vector<CEntity *> all = find_all(world, name);
  return all.empty() ? nullptr : all.front();
}

CTString name_of(const CEntity &entity) {
  const MapEntity *data = entity.GetTrait<MapEntity>();
  return data == nullptr ? CTString() : data->m_strTargetName;
}

CTString definition_of(const CEntity &entity) {
  const MapEntity *data = entity.GetTrait<MapEntity>();
  return data == nullptr ? CTString() : data->m_strDefinition;
}

void set_name(CEntity &entity, const CTString &name) {
  MapEvents &events = MapEvents::of(*entity.GetWorld());
  entity.AddTrait<MapEntity>()->m_strTargetName = name;
  events.note_name(entity);
}

} // namespace es::level

// Making and freeing entities, and the edge between the host and scripts.
#include "description/layout.h"
#include "entities/entity_access.h"
#include "traits/entity_traits.h"
#include <es/shared/value_text.h>

#include <es/shared/code_change.h>

namespace es::detail {

constinit thread_local Core *current_world = nullptr;

/// Brings debugger.cpp into every program.
extern const char kDebuggerAnchor;
[[gnu::used]] static constinit const char *const kDebuggerLink = &kDebuggerAnchor;

Core &current_core() {
  if (current_world == nullptr)
    throw Error("no world is current on this thread; call script code through es::World::enter");
  return *current_world;
}

Core::Core(const WorldOptions &world_options) : Core(world_options, std::make_shared<Layouts>()) {}

Core::Core(const WorldOptions &world_options, std::shared_ptr<Layouts> layouts)
    : options(world_options), layouts_(std::move(layouts)), tick_length_(1 / world_options.ticks_per_second) {
}

Core *Core::make_fresh(const Core &other, const CodeChange *change) {
  Core *core = change == nullptr ? new Core(other.options, other.layouts_) : new Core(other.options);
  try {
    core->libraries = other.libraries;
    core->contexts = other.contexts;
    if (change == nullptr) {
      core->registry = other.registry;
    } else {
      std::erase_if(core->libraries,
                    [&](const auto &library) { return library.get() == change->old_library; });
      core->libraries.push_back(change->library);
      core->registry.add(other.registry.modules_but(change->is_old));
      core->registry.add(change->catalog);
    }
    core->systems.add_fresh(other.systems);
  } catch (...) {
    core->close();
    throw;
  }
  return core;
}

void Core::set_fields(const WorldFields &given) {
  fields = given;
  next_timer_phase_ = given.tick + 1;
}

Core::Entry::Entry(Core &core) : core_(core), previous_(current_world) {
  // Each level can hold a script's stack frames too. This many fit in a stack of 1 MB.
  constexpr int kDeepestEntry = 400;
  if (core.depth_ >= kDeepestEntry)
    throw Fault(
        formatted("calls such as HandleEvent and Initialize are nested more than %d deep", kDeepestEntry));
  current_world = &core;
  ++core.depth_;
}

Core::Entry::~Entry() {
  // Inside a destructor, what was deferred for being too deep would only be deferred again.
  if (core_.depth_ == 1 && core_.free_depth_ == 0 && !core_.deferred_.empty()) core_.free_deferred();
  --core_.depth_;
  current_world = previous_;
}

void Core::require_host(const char *action) const {
  if (depth_ > 0) throw Error(formatted("cannot %s while the world is running code", action));
}

void Core::report(const Error &error) const {
  // The callback may load a save, which ends this core.
  const std::function<void(const Error &)> on_error = options.on_error;
  on_error(Error(error.what()));
  for (const std::string &other : error.others()) on_error(Error(other));
}

CEntity *Core::create(const EntityClass &type, const CPlacement3D &placement) {
  if (modes.has(Mode::Closing)) fail("no entity can be made in a world that is being destroyed");
  if (modes.has(Mode::Restoring))
    fail("a constructor, a default or a hook made an entity while a snapshot was being restored");
  if (!is_finite(placement))
    fail(formatted("%s cannot be made at %s, which is not finite", type.name,
                   print_value(value_type<CPlacement3D>, &placement)));
  CEntity *entity = construct(type, placement);
  if (fields.world_base == nullptr && std::string_view(type.display_name) == "WorldBase") {
    fields.world_base = &type;
    if (type.detail.hooks.world_init != nullptr) type.detail.hooks.world_init(this);
  }
  return entity;
}

CEntity *Core::recreate(const EntityClass &type, ULONG id) {
  fields.next_id = id;
  return construct(type, {});
}

LoadedClass &Core::class_being_made() {
  if (current_world == nullptr || current_world->constructing_ == nullptr)
    throw Error("only a world can make an entity; use es::World::create or CreateEntity");
  return *std::exchange(current_world->constructing_, nullptr);
}

CEntity *Core::construct(const EntityClass &type, const CPlacement3D &placement) {
  if (type.is_abstract()) fail(formatted("%s is abstract, so no entity can be made of it", type.name));
  if (fields.next_id == 0) fail("the world has used up its entity ids");
  LoadedClass &loaded = classes.load(type);
  void *memory = pool.allocate(type.detail.size, type.detail.alignment);
  CEntity *entity = nullptr;
  try {
    constructing_ = &loaded;
    entity = type.detail.construct(memory);
  } catch (...) {
    constructing_ = nullptr;
    pool.free(memory, type.detail.size, type.detail.alignment);
    throw;
  }
  try {
    entity->SetPlacement(placement);
    for (const TraitType *trait : loaded.traits()) attach_trait(*entity, *trait);
    entity->SetDefaultProperties();
  } catch (...) {
    entity->en_ulFlags |= ENF_DELETED;
    entity->RemReference();
    throw;
  }
  if (observer != nullptr) observer->on_create(*entity);
  return entity;
}

void Core::forget(CEntity &entity) {
  systems.on_free(entity);
  entities.remove(entity);
  final_references_ = entity.en_ctReferences;
}

void Core::free(CEntity &entity) {
  // A destructor that frees the next entity of a long chain must not recurse to its end.
  constexpr int kDeepestFree = 64;
  // The count stays at one from here on, so that a destructor can use a pointer to its own entity.
  entity.en_ctReferences = 1;
  if (EntityAccess::busy(entity) > 0 || free_depth_ >= kDeepestFree || modes.has(Mode::UpdatingTraits)) {
    deferred_.push_back(&entity);
    return;
  }
  Core *const previous = std::exchange(current_world, this);
  const ClassCode &code = entity.GetClass().detail;
  void *memory = dynamic_cast<void *>(&entity);
  {
    const Counted nested(free_depth_);
    entity.~CEntity();
  }
  // A stand-in lies in the memory of the entity that it replaced, which goes with the core.
  if (code.construct != nullptr) pool.free(memory, code.size, code.alignment);
  if (free_depth_ == 0 && depth_ == 0) free_deferred();
  current_world = previous;
  if (closed_ && entities.size() == 0) delete this;
}

void Core::free_deferred() {
  const Counted nested(free_depth_);
  while (!deferred_.empty()) {
    CEntity *entity = deferred_.back();
    deferred_.pop_back();
    entity->RemReference();
  }
}

void Core::destroy_all() {
  const auto attempt = [this](const auto &code) {
    try {
      enter(code);
    } catch (const Error &error) {
      host().warn(error.what());
    }
  };
  if (fields.world_base != nullptr && fields.world_base->detail.hooks.world_end != nullptr)
    attempt([this] { fields.world_base->detail.hooks.world_end(this); });
  modes.enter(Mode::Closing);
  queue.close_tail();
  const std::vector<CEntity *> all = entities.all();
  for (const CEntityPointer &entity : std::vector<CEntityPointer>(all.begin(), all.end()))
    attempt([&] { entity->Destroy(); });
  attempt([this] { systems.clear(); });
  attempt([this] { replace_survivors(); });
  attempt([this] { classes.purge(); });
}

/// What is still referenced is held by the host, or by a cycle through members that are not properties.
/// Running the destructors breaks the cycles, and a plain entity in each place keeps the host's pointers
/// valid.
void Core::replace_survivors() {
  while (queue.size() > 0) queue.release(queue.size());
  free_deferred();
  std::vector<CEntity *> survivors = entities.all();
  survivors.insert(survivors.end(), entities.disowned().begin(), entities.disowned().end());
  for (CEntity *entity : survivors) entity->AddReference();
  for (CEntity *entity : survivors) {
    remains_.emplace_back(dynamic_cast<void *>(entity), &entity->GetClass().detail);
    entity->~CEntity();
    constructing_ = &classes.record_of(CEntity::es_class);
    auto *stand_in = ::new (entity) CEntity;
    stand_in->en_ctReferences = final_references_;
    stand_in->en_ulFlags = ENF_DELETED;
  }
  while (queue.size() > 0) queue.release(queue.size());
  for (CEntity *entity : survivors) std::launder(entity)->RemReference();
}

void Core::close() {
  observer = nullptr;
  destroy_all();
  stock.close();
  options.host = nullptr;
  options.on_error = nullptr;
  contexts = {};
  closed_ = true;
  if (entities.size() == 0) delete this;
}

Core::~Core() {
  for (const auto &[memory, code] : remains_) pool.free(memory, code->size, code->alignment);
}

ULONG Core::draw_random() {
  if (modes.has(Mode::Rendering))
    fail("IRnd and FRnd cannot be used while rendering, which differs from machine to machine");
  fields.random_seed *= 262147U;
  return fields.random_seed;
}

} // namespace es::detail

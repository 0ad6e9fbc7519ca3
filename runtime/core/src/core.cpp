// Making and freeing entities, and the edge between the host and scripts.
#include "core.h"
#include "entity_traits.h"

#include <es/inspect.h>

namespace es::detail {

constinit thread_local Core *current_world = nullptr;

Core &current_core() {
  if (current_world == nullptr)
    throw Error("no world is current on this thread; call script code through es::World::enter");
  return *current_world;
}

Core::Core(const WorldOptions &world_options)
    : options(world_options), tick_length(1 / world_options.ticks_per_second) {}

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

void Core::locate_failure(const CEntity &entity, const State *state) {
  if (located_ == std::current_exception()) return;
  located_ = std::current_exception();
  const std::string who = formatted("%s #%u", entity.GetClass().name, entity.en_ulID);
  if (state == nullptr) {
    const Module *module = entity.GetClass().module;
    location_ = module == nullptr ? who + ": " : formatted("%s: %s: ", module->source, who);
    return;
  }
  std::uint32_t line = state->line;
  try {
    throw;
  } catch (const Fault &fault) {
    if (fault.line() != 0) line = fault.line();
  } catch (...) { // NOLINT(bugprone-empty-catch): nothing else knows a better line.
  }
  location_ = formatted("%s:%u: %s, in %s: ", state->procedure->owner->module->source, line, who,
                        state->procedure->name);
}

void Core::locate_failure(const CEntity &entity, const TraitType &trait) {
  if (std::exchange(located_, std::current_exception()) != std::current_exception())
    location_ = formatted("%s: %s #%u, in %s: ", trait.module->source, entity.GetClass().name, entity.en_ulID,
                          trait.name);
}

Error Core::current_error() {
  const std::string place = std::exchange(located_, nullptr) == std::current_exception() ? location_ : "";
  try {
    throw;
  } catch (const Error &error) {
    return Error(place + error.what(), error.others());
  } catch (const std::exception &error) {
    return Error(place + error.what());
  } catch (const char *text) {
    return Error(place + CTString(text).c_str());
  } catch (...) {
    return Error(place + "an exception of an unknown type");
  }
}

CEntity *Core::create(const EntityClass &type, const CPlacement3D &placement) {
  if (closing_) fail("no entity can be made in a world that is being destroyed");
  if (restoring > 0 && !std::exchange(is_remaking, false))
    fail("a constructor, a default or a hook made an entity while a snapshot was being restored");
  if (type.is_abstract()) fail(formatted("%s is abstract, so no entity can be made of it", type.name));
  if (next_id == 0) fail("the world has used up its entity ids");
  LoadedClass &loaded = classes.load(type);
  void *memory = pool.allocate(type.detail.size, type.detail.alignment);
  CEntity *entity = nullptr;
  try {
    constructing = &loaded;
    entity = type.detail.construct(memory);
  } catch (...) {
    constructing = nullptr;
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
  if (world_base == nullptr && std::string_view(type.display_name) == "WorldBase") {
    world_base = &type;
    if (type.detail.hooks.world_init != nullptr) type.detail.hooks.world_init(this);
  }
  return entity;
}

void Core::free(CEntity &entity) {
  // A destructor that frees the next entity of a long chain must not recurse to its end.
  constexpr int kDeepestFree = 64;
  // The count stays at one from here on, so that a destructor can use a pointer to its own entity.
  entity.en_ctReferences = 1;
  if (EntityAccess::busy(entity) > 0 || free_depth_ >= kDeepestFree || updating > 0) {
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
  if (world_base != nullptr && world_base->detail.hooks.world_end != nullptr)
    attempt([this] { world_base->detail.hooks.world_end(this); });
  closing_ = true;
  // A destroyed entity never gets its events, so a world that is gone need not hold them.
  ++deaf;
  const std::vector<CEntity *> all = entities.all();
  for (const CEntityPointer &entity : std::vector<CEntityPointer>(all.begin(), all.end()))
    attempt([&] { entity->Destroy(); });
  // Taken out first, since letting go of an entity calls each system that is left.
  attempt([this] { std::exchange(systems, {}); });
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
    constructing = &classes.record_of(CEntity::es_class);
    auto *stand_in = ::new (entity) CEntity;
    stand_in->en_ctReferences = final_references;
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
  closed_ = true;
  if (entities.size() == 0) delete this;
}

Core::~Core() {
  for (const auto &[memory, code] : remains_) pool.free(memory, code->size, code->alignment);
}

ULONG Core::draw_random() {
  if (rendering > 0)
    fail("IRnd and FRnd cannot be used while rendering, which differs from machine to machine");
  random_seed *= 262147U;
  return random_seed;
}

} // namespace es::detail

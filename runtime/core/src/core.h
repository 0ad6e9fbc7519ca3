#pragma once

#include "entity_table.h"
#include "event_queue.h"
#include "loaded_class.h"
#include "pool.h"
#include "registry.h"
#include "stock.h"
#include "timer_wheel.h"
#include "trait_store.h"

#include <es/system.h>
#include <es/world.h>

#include <exception>
#include <list>
#include <map>
#include <utility>

namespace es::detail {

/// What the runtime throws inside scripts. At the host's edge it becomes an `es::Error` with the place added.
class Fault : public std::runtime_error {
public:
  /// `line` is 0 where the running state's line is the best there is.
  explicit Fault(const std::string &message, std::uint32_t line = 0)
      : std::runtime_error(message), line_(line) {}
  std::uint32_t line() const { return line_; }

private:
  std::uint32_t line_;
};

/// Adds one to a counter for the length of a scope.
template <class T> class Counted {
public:
  explicit Counted(T &counter) : counter_(counter) { ++counter_; }
  Counted(const Counted &) = delete;
  Counted &operator=(const Counted &) = delete;
  ~Counted() { --counter_; }

private:
  T &counter_;
};

/// The only mutable state outside a world.
extern constinit thread_local Core *current_world;

/// Throws if no world is current.
Core &current_core();

/// All the state of a world. `es::World` owns it, and it lingers while the host still points to an entity.
class Core final : public CWorld {
public:
  explicit Core(const WorldOptions &world_options);
  Core(const Core &) = delete;
  Core &operator=(const Core &) = delete;

  Host &host() { return options.host != nullptr ? *options.host : default_host_; }
  double seconds() const { return static_cast<double>(tick) * tick_length; }

  /// Runs code that may reach scripts, with this world current. At the host's edge, whatever it throws
  /// becomes an `es::Error`; further in, it stays as it is for scripts to catch.
  template <class Code> decltype(auto) enter(const Code &code) {
    const Entry entry(*this);
    try {
      return code();
    } catch (...) {
      if (depth_ > 1) throw;
      throw current_error();
    }
  }
  /// Throws if script code is running, for what only the host may do.
  void require_host(const char *action) const;
  bool is_closing() const { return closing_; }

  /// Remembers where the exception being handled came from, unless code further in has done so.
  void locate_failure(const CEntity &entity, const State *state);
  void locate_failure(const CEntity &entity, const TraitType &trait);
  /// The exception being handled, for the host.
  Error current_error();
  /// Keeps the exception being handled until the tick or drain is over.
  void record_failure();

  CEntity *create(const EntityClass &type, const CPlacement3D &placement);
  /// Frees an entity whose last reference has gone, now or as soon as that is safe.
  void free(CEntity &entity);
  /// Destroys everything. The core deletes itself once no entity is left.
  void close();

  void set_timer(CRationalEntity &entity, double delay);

  void run_tick();
  void run_drain();
  ULONG draw_random();

  WorldOptions options;
  double tick_length;
  std::int64_t tick = 0;
  /// The tick whose timer phase comes next.
  std::int64_t next_timer_phase = 1;
  ULONG next_id = 1;
  ULONG random_seed = 0x05A6D1A1;
  BOOL no_warnings = FALSE;
  Observer *observer = nullptr;
  /// The innermost run of a state machine.
  Activation *running = nullptr;
  int rendering = 0;
  int precaching = 0;
  /// While this is above zero, events that are sent are dropped.
  int deaf = 0;
  /// While this is above zero, a snapshot is being restored, and only it may make an entity.
  int restoring = 0;
  /// While this is above zero, traits are being updated, and no entity is freed.
  int updating = 0;
  /// The entity whose `HandleEvent` is being called with an event that is not for its traits, or that they
  /// have passed.
  const CEntity *past_traits = nullptr;
  /// Set by a restore for each entity that it makes.
  bool is_remaking = false;
  /// Tells this core from a later one at the same address.
  const std::shared_ptr<const void> identity = std::make_shared<char>();
  /// The class named "WorldBase", once an entity of it exists. Only that class gets the world's hooks.
  const EntityClass *world_base = nullptr;
  /// The class of the entity whose constructor is about to run.
  LoadedClass *constructing = nullptr;
  /// The reference count of the entity whose destructor ran last.
  INDEX final_references = 0;
  /// What `ThrowF_t` threw last.
  std::string thrown_text;
  const EBegin begin_event;

  Pool pool;
  TimerWheel timers;
  EventQueue queue;
  EntityTable entities;
  Registry registry;
  Stock stock{*this};
  ClassTable classes{*this};
  std::vector<LateLoad> late_loads;
  /// By trait id, which is the order of their updates.
  std::map<ULONG, TraitStore> trait_stores;
  /// By name. A list, because a script may cause one to be added while another runs.
  std::list<std::unique_ptr<System>> systems;

private:
  class Entry {
  public:
    explicit Entry(Core &core);
    Entry(const Entry &) = delete;
    Entry &operator=(const Entry &) = delete;
    ~Entry();

  private:
    Core &core_;
    Core *previous_;
  };

  ~Core();

  void deliver(Activation &activation, CEntity &receiver, const CEntityEvent &event);
  void fire_timers(Activation &activation);
  void drain_queue(Activation &activation);
  void report_storm(const EventQueue::Entry &next);
  void run_phase(Phase phase, Activation &activation);
  void update_traits(Activation &activation);
  void throw_failures();
  void destroy_all();
  void replace_survivors();
  void free_deferred();

  Host default_host_;
  const ETimer timer_event_;
  int depth_ = 0;
  int free_depth_ = 0;
  bool closing_ = false;
  bool closed_ = false;
  /// The memory of the entities that outlived the world.
  std::vector<std::pair<void *, const ClassCode *>> remains_;
  /// Entities without references that could not be freed on the spot. The list holds one.
  std::vector<CEntity *> deferred_;

  std::exception_ptr located_;
  std::string location_;
  /// The errors of the tick in progress.
  std::vector<std::string> failures_;
};

/// What an entity has only if it is away from the origin, or has a model, relatives or traits.
struct Body {
  struct Extras {
    CModelObject model;
    CEntity *parent = nullptr;
    /// To the parent.
    CPlacement3D relative;
    std::vector<CEntity *> children;
    /// In the order of inclusion.
    std::vector<AttachedTrait> traits;
  };

  CPlacement3D placement;
  std::unique_ptr<Extras> extras;
};

/// The runtime's way into the private parts of entities.
struct EntityAccess {
  enum Mark : std::uint8_t {
    kRational = 1,
    kDispatchesDirectly = 2,
    kInitialized = 4,
    kBeingDestroyed = 8,
    kHasTraits = 16,
  };

  static Core &core(const CEntity &entity) { return *entity.es_loaded_->core_; }
  static Core &core(const World &world) { return *world.core_; }
  static void set_core(World &world, Core &core) { world.core_ = &core; }
  static void set_core(System &system, Core &core) { system.core_ = &core; }
  static LoadedClass &loaded_class(const CEntity &entity) { return LoadedClass::of(*entity.es_loaded_); }
  static bool has(const CEntity &entity, Mark mark) { return (entity.es_marks_ & mark) != 0; }
  static void mark(CEntity &entity, Mark mark, bool on = true) {
    entity.es_marks_ = on ? entity.es_marks_ | mark : entity.es_marks_ & ~mark;
  }
  static std::uint8_t &marks(CEntity &entity) { return entity.es_marks_; }
  static std::uint16_t &busy(CEntity &entity) { return entity.es_busy_; }

  /// Null for an entity without a stack.
  static CRationalEntity *rational(const CEntity &entity) {
    return has(entity, kRational) ? static_cast<CRationalEntity *>(const_cast<CEntity *>(&entity)) : nullptr;
  }

  static Body *body_if_any(const CEntity &entity) { return entity.es_body_; }
  static Body::Extras *extras_if_any(const CEntity &entity) {
    return entity.es_body_ == nullptr ? nullptr : entity.es_body_->extras.get();
  }
  /// Valid until the entity gets another.
  static std::span<const AttachedTrait> traits(const CEntity &entity) {
    const Body::Extras *extras = extras_if_any(entity);
    return extras == nullptr ? std::span<const AttachedTrait>() : extras->traits;
  }
  static Body &body(CEntity &entity);
  static Body::Extras &extras(CEntity &entity);

  /// Runs one of the runtime's calls on an entity, which is not freed before the call ends.
  template <class Code> static decltype(auto) work_on(CEntity &entity, const Code &code) {
    Core &world = core(entity);
    return world.enter([&] {
      const Counted held(entity.es_busy_);
      try {
        return code();
      } catch (...) {
        world.locate_failure(entity, nullptr);
        throw;
      }
    });
  }
};

} // namespace es::detail

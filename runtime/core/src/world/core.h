#pragma once

#include "components/loaded_class.h"
#include "components/stock.h"
#include "entities/entity_table.h"
#include "events/event_queue.h"
#include "strands/timer_wheel.h"
#include "traits/trait_store.h"
#include "world/contexts.h"
#include "world/failures.h"
#include "world/modes.h"
#include "world/pool.h"
#include "world/registry.h"
#include "world/systems.h"

#include <es/world.h>

#include <cmath>
#include <utility>

namespace es::detail {

struct CodeChange;
class Layouts;
struct Task;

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

/// The state that a world has of its own.
struct WorldFields {
  std::int64_t tick = 0;
  ULONG next_id = 1;
  ULONG random_seed = 0x05A6D1A1;
  BOOL no_warnings = FALSE;
  /// The class named "WorldBase", once an entity of it exists. Only that class gets the world's hooks.
  const EntityClass *world_base = nullptr;
};

/// Holds the parts of a world, makes and frees its entities, and runs its ticks. `es::World` owns it, and it
/// lingers while the host still points to an entity.
class Core final : public CWorld {
public:
  explicit Core(const WorldOptions &world_options);
  /// One with the same options, classes and systems, and no state. With `change`, it has the new classes.
  static Core *make_fresh(const Core &other, const CodeChange *change = nullptr);
  Core(const Core &) = delete;
  Core &operator=(const Core &) = delete;

  Host &host() { return options.host != nullptr ? *options.host : default_host_; }
  double tick_length() const { return tick_length_; }
  double seconds() const { return static_cast<double>(fields.tick) * tick_length_; }
  Layouts &layouts() const { return *layouts_; }
  /// Tells this core from a later one at the same address.
  const std::shared_ptr<const void> &identity() const { return identity_; }
  void set_observer(Observer *given) {
    observer = given;
    queue.close_tail();
  }
  /// For a load or a restore.
  void set_fields(const WorldFields &given);

  /// Runs code that may reach scripts, with this world current. At the host's edge, whatever it throws
  /// becomes an `es::Error`; further in, it stays as it is for scripts to catch.
  template <class Code> decltype(auto) enter(const Code &code) {
    const Entry entry(*this);
    try {
      return code();
    } catch (...) {
      if (depth_ > 1) throw;
      throw failures.current();
    }
  }
  /// For a call that can do without a result: at the host's edge, a failure goes to `on_error` if that is
  /// set.
  template <class Code> void reporting(const Code &code) {
    try {
      code();
    } catch (const Error &error) {
      if (depth_ > 0 || !options.on_error) throw;
      report(error);
    }
  }
  /// Throws if script code is running, for what only the host may do.
  void require_host(const char *action) const;

  CEntity *create(const EntityClass &type, const CPlacement3D &placement);
  /// For a load or a restore: makes an entity that the world has had before, so no hook of the world runs.
  CEntity *recreate(const EntityClass &type, ULONG id);
  /// For the constructor of `CEntity`. Throws unless this world is making one.
  static LoadedClass &class_being_made();
  /// For its destructor.
  void forget(CEntity &entity);
  /// Frees an entity whose last reference has gone, now or as soon as that is safe.
  void free(CEntity &entity);
  /// Destroys everything. The core deletes itself once no entity is left.
  void close();

  void set_timer(Strand &strand, double delay);
  /// A delay in ticks, with the tolerance that keeps a whole number of them from rounding up to one more.
  double ticks_of(double delay) const {
    if (std::isnan(delay)) [[unlikely]]
      refuse_delay();
    return in_ticks(delay);
  }
  /// The same without the check.
  double in_ticks(double delay) const { return (delay - 0.0001) / tick_length_; }
  /// When a timer that is set now for so many ticks fires, if ever.
  std::optional<std::int64_t> due_after(double ticks) const {
    // Anything longer never fires.
    constexpr double kLongestDelay = 1e18;
    if (ticks >= kLongestDelay) return std::nullopt;
    if (ticks <= 0) return next_timer_phase_;
    const auto whole = static_cast<std::int64_t>(ticks);
    return fields.tick + whole + (static_cast<double>(whole) < ticks ? 1 : 0);
  }

  void run_tick();
  void run_drain();
  ULONG draw_random();
  /// Runs the hooks that follow a load or a restore. That cannot be undone any more, so their failures are
  /// reported by the next tick.
  void announce(Restoration how);

  /// The loaded libraries that its classes lie in. They come first, so that they go last.
  std::vector<std::shared_ptr<const void>> libraries;
  Contexts contexts;
  WorldOptions options;
  WorldFields fields;
  Modes modes;
  Observer *observer = nullptr;
  Failures failures;
  Pool pool;
  TimerWheel timers;
  EventQueue queue;
  EntityTable entities;
  Registry registry;
  Stock stock{*this};
  ClassTable classes{*this};
  TraitStores traits;
  Systems systems{*this};
  /// The strands that deliveries in progress have yet to visit.
  std::vector<Task *> visits;
  std::size_t entities_with_tasks = 0;
  /// Of awaits across entities. Each postponed one is held.
  int cancellations_under_way = 0;
  std::vector<std::pair<CEntityPointer, Task *>> postponed_cancellations;

private:
  friend class Activation;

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

  Core(const WorldOptions &world_options, std::shared_ptr<Layouts> layouts);
  ~Core();

  [[noreturn]] static void refuse_delay();
  void report(const Error &error) const;
  CEntity *construct(const EntityClass &type, const CPlacement3D &placement);
  /// `bit` is the event's `bit_of_event`.
  void deliver(Activation &activation, CEntity &receiver, const CEntityEvent &event, unsigned bit);
  /// For a receiver with tasks, handlers of traits or its own `HandleEvent`, and wherever there is an
  /// observer.
  void deliver_indirectly(CEntity &receiver, const CEntityEvent &event);
  void fire_timers(Activation &activation);
  void drain_queue(Activation &activation);
  void report_storm(const EventQueue::Entry &next);
  void run_phase(Phase phase, Activation &activation);
  void update_traits(Activation &activation);
  void destroy_all();
  void replace_survivors();
  void free_deferred();

  Host default_host_;
  /// A load hands these on to the new core.
  const std::shared_ptr<Layouts> layouts_;
  const std::shared_ptr<const void> identity_ = std::make_shared<char>();

  const double tick_length_;
  /// The tick whose timer phase comes next.
  std::int64_t next_timer_phase_ = 1;
  const EBegin begin_event_;
  const ETimer timer_event_;
  /// The innermost run of a state machine.
  Activation *running_ = nullptr;
  /// How many calls of `enter` are under way.
  int depth_ = 0;

  /// The class of the entity whose constructor is about to run.
  LoadedClass *constructing_ = nullptr;
  /// The reference count of the entity whose destructor ran last.
  INDEX final_references_ = 0;
  int free_depth_ = 0;
  /// Entities without references that could not be freed on the spot. The list holds one.
  std::vector<CEntity *> deferred_;
  bool closed_ = false;
  /// The memory of the entities that outlived the world.
  std::vector<std::pair<void *, const ClassCode *>> remains_;
};

} // namespace es::detail

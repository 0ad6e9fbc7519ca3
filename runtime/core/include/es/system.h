// How a library, or a host, adds state and work of its own to a world.
#pragma once

#include <es/script.h>

#include <functional>
#include <memory>

namespace es {

namespace detail {
class Systems;
} // namespace detail

/// The points of a tick at which systems run, in order. The queue is drained after each.
enum class Phase : std::uint8_t {
  Actions,     ///< the clock has just advanced; the queue and the timers come next
  Signals,     ///< after the timers, and before traits are updated
  Movement,    ///< after traits are updated
  LevelChange, ///< before the `OnWorldTick` hook
  End,         ///< after that hook
};

/// What a system can ask of a load, and tell it.
class LoadContext {
public:
  /// The trait that had this name in the saved program, or null.
  virtual const TraitType *find_trait(std::string_view saved_name) const = 0;
  /// The tick at which to do what was due at `saved_tick`. The two differ if the tick rate has changed.
  virtual std::int64_t due_tick(std::int64_t saved_tick) const { return saved_tick; }
  /// Adds a note of the kind `Removed` to the report. Its message is the subject and then the predicate.
  virtual void report_loss(const std::string &subject, const std::string &predicate) = 0;

protected:
  ~LoadContext() = default;
};

/// A part of one world that ticks, is saved and is rolled back with it. Systems take their turns in the order
/// of their names, so it does not matter which was added first.
///
/// Every hook is called with the world current. A load makes new systems, so do not keep a pointer to one.
///
/// When the world goes back to a time before a system was added, the system is suspended: it gets the state
/// of a new one, and no hook but `on_free` is called. `use_system` resumes it, as does going forward again.
class System {
public:
  System() = default;
  System(const System &) = delete;
  System &operator=(const System &) = delete;
  virtual ~System() = default;

  /// Names its data in saves. It is unique in a world and never changes.
  virtual std::string_view name() const = 0;
  /// A system with the same settings and no state, for the world that a load builds.
  virtual std::unique_ptr<System> make_fresh() const = 0;

  /// Writes all state. It must not change the world, and should write nothing while there is no state: only a
  /// world with the system can load a save that has its data.
  virtual void write(CTStream & /*stream*/) const {}
  /// Replaces all state with what `write` wrote, which may be nothing. A load and a restore call it once all
  /// entities have their properties and placements, and before `Read_t`. Throw if the data is not valid.
  virtual void read(CTStream & /*stream*/) {}
  /// A load, but no restore, calls this after `Read_t`. It is the place to adapt saved data to a patched
  /// program.
  virtual void on_load(LoadContext & /*context*/) {}
  /// A load, a reload or a rollback is complete. The entities hear of it next.
  virtual void on_restored(Restoration /*how*/) {}
  /// A reload is about to begin. A system that hands pointers on to its `make_fresh()` lets go of those that
  /// lead into the old code. What it returns, unless empty, is called if the reload fails, and undoes that.
  virtual std::function<void()> release_code(const std::function<bool(const void *)> & /*is_old*/) {
    return {};
  }

  /// Whether it is no part of the game, as a console is. It then goes on running when the world goes back to
  /// a time before it was added.
  virtual bool outlasts_rollback() const { return false; }

  virtual void run(Phase /*phase*/) {}
  /// Whether `run` would change nothing.
  virtual bool idle() const { return true; }

  /// `Initialize` has run `Main` to its first wait, and `Precache()` comes next.
  virtual void on_initialize(CEntity & /*entity*/) {}
  /// `End()` has called `OnEnd()`.
  virtual void on_end(CEntity & /*entity*/) {}
  /// The entity has just got `ENF_DELETED`.
  virtual void on_destroy(CEntity & /*entity*/) {}
  /// The entity's memory is about to go, and its class's destructor has run. Only its address is of use.
  virtual void on_free(const CEntity & /*entity*/) noexcept {}
  /// `SetPlacement` moved the entity or one of its ancestors. It must not move or attach any entity.
  virtual void on_place(CEntity & /*entity*/) {}
  /// An `InitAs` function has changed the render type of an entity that has traits.
  virtual void on_render_type(CEntity & /*entity*/) {}
  /// `CEntity::Copy` has given `copy` the properties of `original`.
  virtual void on_copy(CEntity & /*copy*/, CEntity & /*original*/) {}
  /// `es::set` or `es::set_text` has changed one of the entity's properties.
  virtual void on_edit(CEntity & /*entity*/) {}
  /// A script has printed this, which need not be whole lines.
  virtual void on_print(std::string_view /*text*/) {}
  /// A script fired one of the outputs of its class or traits. The activator may be null.
  virtual void on_output(CEntity & /*entity*/, const Output & /*output*/, CEntity * /*activator*/) {}

protected:
  /// Valid once the system has been added.
  CWorld &world() const;
  /// The number of ticks run, counting the one in progress.
  std::int64_t now() const;
  /// In seconds.
  double tick_length() const;
  /// Those that are not destroyed, by rising id.
  std::vector<CEntity *> entities() const;

  /// For `run` to call an entity's code. The entity stays in memory meanwhile. If the code throws, the tick
  /// goes on and reports the failure at its end, with the entity's name.
  void attempt(CEntity &entity, const std::function<void()> &code) const;

private:
  friend class detail::Systems;

  detail::Core *core_ = nullptr;
  bool is_added_by_use_ = false;
};

/// The world whose code this thread is running. Throws `es::Error` if there is none.
CWorld &running_world();

/// Throws if the world has a system of that name. `es::World::script_world()` gives a host the `CWorld`.
System &add_system(CWorld &world, std::unique_ptr<System> system);
/// Null if the world has none of that name, or only a suspended one.
System *find_system(const CWorld &world, std::string_view name);

namespace detail {
System &use_system(CWorld &world, std::string_view name, std::unique_ptr<System> (*make)());
} // namespace detail

/// The world's `T`, which is added if need be. `T::kName` must be what its `name()` gives.
template <class T> T &use_system(CWorld &world) {
  return static_cast<T &>(
      detail::use_system(world, T::kName, []() -> std::unique_ptr<System> { return std::make_unique<T>(); }));
}

} // namespace es

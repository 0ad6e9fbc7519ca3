#pragma once

#include <es/detail/spawn.h>
#include <es/error.h>
#include <es/host.h>
#include <es/observer.h>
#include <es/script.h>

#include <functional>
#include <string>
#include <vector>

// X11 defines it.
#pragma push_macro("None")
#undef None

namespace es {

/// When components are loaded. Under every policy, `Initialize` calls `Precache()`, and loading a class loads
/// the classes that it names.
enum class PrecachePolicy : std::uint8_t {
  None,
  Smart,      ///< `Precache()` is also called after a save is loaded
  All,        ///< loading a class loads all its components, and ignores failures
  Paranoia,   ///< the same, and a failure is an error
  Off = None, ///< for a file in which `None` is a macro
};

struct WorldOptions {
  /// Must outlive the world. Null gives the defaults of `Host`.
  Host *host = nullptr;
  double ticks_per_second = 20;
  PrecachePolicy precache = PrecachePolicy::Smart;
  /// The most loop turns and transitions between an event and the next rest, and the most events that one
  /// drain of the queue may add. More is an error.
  std::int64_t budget = 10'000'000;
  /// The folder that scripts' file streams are confined to. While it is empty, they can open nothing.
  std::string file_root{};
  /// If set, it gets each failure of a script, and these return instead of throwing: `tick`, `drain`,
  /// `render`, and an entity's `Initialize`, `Reinitialize`, `End`, `Destroy`, `HandleEvent` and
  /// `InflictDirectDamage`. For all other calls there is `es::attempt`.
  std::function<void(const Error &)> on_error{};
};

/// A component that was first loaded where it was used rather than by precaching.
struct LateLoad {
  std::string class_name;
  std::string component;
  std::string path;
  std::int64_t tick = 0;
};

enum class CopyKind : std::uint8_t {
  Exact,      ///< with the stack, the kept locals and the timer
  Restarting, ///< initialised afresh
};

/// Owns entities and runs them. Worlds share nothing, so each may live on a thread of its own; one world and
/// its entities must be used by one thread at a time.
///
/// Every function that runs script code can throw `es::Error`.
class World {
public:
  explicit World(const WorldOptions &options = {});
  explicit World(const Catalog &catalog, const WorldOptions &options = {});
  World(const World &) = delete;
  World &operator=(const World &) = delete;
  /// Destroys all entities. A `CEntityPointer` that outlives the world points to a destroyed plain `CEntity`.
  ~World();

  /// Makes classes, traits and events known by name. Two different ones with one id or name are refused, and
  /// then nothing is added.
  void add(const Catalog &catalog);
  /// Adds the class and its bases.
  void add(const EntityClass &type);
  /// In the order they were added.
  std::vector<const EntityClass *> classes() const;
  /// By C++ name, or else by a display name or an unqualified name that only one has. Null if there is none.
  const EntityClass *find_class(std::string_view name) const;
  /// Adds the trait and those that it requires.
  void add(const TraitType &type);
  /// In the order they were added.
  std::vector<const TraitType *> traits() const;
  /// Null if there is none.
  const TraitType *find_trait(std::string_view name) const;
  /// Those of the catalogs and the built-in ones, by name.
  std::vector<const EventType *> events() const;

  /// A new entity with its defaults. Set its properties, then call `Initialize()`.
  CEntity *create(const EntityClass &type, const CPlacement3D &placement = {});
  CEntity *create(std::string_view class_name, const CPlacement3D &placement = {});
  template <class T> T *create(const CPlacement3D &placement = {}) {
    return static_cast<T *>(create(T::es_class, placement));
  }
  /// Creates a `T` at the origin and starts its `Main` with the arguments. The result is null if that
  /// destroys it.
  template <class T, class... Arguments> Ref<T> spawn(Arguments &&...arguments) {
    return detail::start(create<T>(), static_cast<Arguments &&>(arguments)...);
  }

  /// Copies entities of this world. Pointers within the group lead to the copies, and all others become null.
  /// The result has null for a copy that was destroyed as the copies started.
  std::vector<CEntity *> copy(std::span<CEntity *const> group, CopyKind kind);

  /// Those that are not destroyed, by rising id.
  std::vector<CEntity *> entities() const;
  /// Null if no entity in memory has the id.
  CEntity *find(ULONG id) const;
  /// What `GetWorld()` gives its entities. A load replaces it.
  CWorld &script_world() const;

  /// Runs one tick. If scripts fail, the tick is still finished for everyone else, and then this throws.
  void tick();
  /// Delivers the queued events without advancing time.
  void drain();
  /// The number of ticks run. While it is 0, time is frozen and the world is being set up.
  std::int64_t now() const;
  double tick_length() const;
  /// Whether ticks can change nothing: no event is queued, no timer is set, no class has the tick hook, no
  /// trait is being updated and every system is idle.
  bool idle() const;

  /// Calls the `OnWorldRender` hook and then `draw`. Meanwhile `IRnd` and `FRnd` are errors.
  void render(const std::function<void()> &draw);
  /// Calls `code` with this as the current world, as a script's own functions need when the host calls them.
  void enter(const std::function<void()> &code);

  /// Unloads the classes that no entity needs, and then the assets that nothing uses.
  void purge();
  /// By kind and path.
  std::vector<const Asset *> assets() const;
  const std::vector<LateLoad> &late_loads() const;

  /// Lets scripts reach the object as `es::context<T>()`. A world has one for each type, and keeps them
  /// through a load. The object must outlive the world, or be taken off first with a null pointer.
  template <class T> void set_context(T *object) {
    static_assert(!std::is_const_v<T>, "scripts could change the object, so it cannot be const");
    put_context(detail::context_type<T>, object);
  }

  void set_budget(std::int64_t budget);
  /// Null turns it off. The observer must outlive the world or be taken off first.
  void set_observer(Observer *observer);

private:
  friend struct detail::EntityAccess;

  void put_context(const detail::ContextType &type, void *object);

  detail::Core *core_;
};

/// `WorldOptions::precache`, which may change at any time.
PrecachePolicy precache_policy(const CWorld &world);
void set_precache_policy(CWorld &world, PrecachePolicy policy);

} // namespace es

#pragma pop_macro("None")

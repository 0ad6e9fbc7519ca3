// The one walk over the state of a world. Saves, snapshots, hashes, mirrors, copies and `es::describe` are
// its visitors, so whatever an entity comes to have is added here once.
//
// It goes by index, so that a destructor or a `Write_t` that changes the world meanwhile does no harm.
#pragma once

#include "description/layout.h"
#include "description/own_data.h"
#include "strands/task_records.h"

#include <variant>

namespace es::detail {

/// The id by which state names an entity. It is 0 for null, and for one that a rollback has undone.
inline ULONG id_in(const Core &core, const CEntity *entity) {
  if (entity == nullptr) return 0;
  if (&EntityAccess::core(*entity) != &core) [[unlikely]]
    throw Unsavable("it points to an entity of another world");
  return entity->en_ulID;
}

/// What every entity has, whatever its class.
struct EntityHeader {
  ULONG id;
  ULONG flags;
  /// 0 unless the class has health.
  FLOAT health;
  CEntity::RenderType render_type;
  /// Of `EntityAccess::Mark`.
  std::uint8_t marks;

  bool is_initialized() const { return (marks & EntityAccess::kInitialized) != 0; }
};

/// A visitor derives from this and hides the members that it has a use for. They are called in this order.
struct StateVisitor {
  /// Whether `Write_t` is called, for `trait_data` and `class_data`.
  static constexpr bool kTakesOwnData = false;

  // Of a world, before its entities.
  void system(const System & /*system*/, std::string_view /*data*/) {}
  void world(const WorldFields & /*fields*/) {}

  // Of an entity.
  /// The body is null while the entity is at the origin and has no model, relatives or traits.
  void begin_entity(const Layout & /*type*/, const EntityHeader & /*header*/, const Body * /*body*/) {}
  void begin_traits(std::size_t /*count*/) {}
  void begin_strand(const Strand & /*strand*/) {}
  /// The properties of the class, then those of each trait, then the kept locals of each frame, oldest first.
  /// `object` is null for a frame without any.
  void values(const Layout & /*layout*/, void * /*object*/) {}
  /// Follows the `values` of a trait.
  void trait_data(const TraitType & /*type*/, std::string_view /*data*/) {}
  /// Its timer is state too.
  void end_strand(const Strand & /*strand*/) {}
  /// Only for an entity with tasks. The strands of all but the root follow, as the first one came before.
  void tasks(const CEntity & /*entity*/) {}
  void class_data(const CEntity & /*entity*/, std::string_view /*data*/) {}

  // Of a world, after its entities.
  /// The order in which timers of one tick were set decides that in which they fire.
  void timers(const TimerWheel & /*timers*/) {}
  /// The layout is null for an event that no .es file declares.
  void event(const Layout * /*layout*/, const EventQueue::Entry & /*entry*/) {}
};

template <class Visitor> class StateWalk {
public:
  StateWalk(Core &core, Visitor &visitor) : core_(core), layouts_(core.layouts()), visitor_(visitor) {}

  /// With every entity in memory.
  void whole_world() {
    before_entities();
    for (std::size_t index = 0; index < core_.entities.slots().size(); ++index)
      if (CEntity *found = core_.entities.slots()[index]) entity(*found);
    after_entities();
  }

  void before_entities() {
    for (const std::unique_ptr<System> &system : core_.systems) visitor_.system(*system, data_of(*system));
    visitor_.world(core_.fields);
  }

  void after_entities() {
    visitor_.timers(core_.timers);
    for (std::size_t index = 0; index < core_.queue.size(); ++index) {
      const EventQueue::Entry entry = core_.queue[index];
      const EventType *type = entry.event->es_event_type();
      visitor_.event(type == nullptr ? nullptr : &layouts_.of(*type, *entry.event), entry);
    }
  }

  void entity(CEntity &entity) {
    const Layout &type = layouts_.of(entity);
    visitor_.begin_entity(type,
                          {entity.en_ulID, entity.en_ulFlags,
                           type.is_live ? static_cast<CLiveEntity &>(entity).en_fHealth : 0,
                           entity.en_RenderType, EntityAccess::marks(entity)},
                          EntityAccess::body_if_any(entity));
    visitor_.values(type, &entity);
    traits(entity);
    strands(entity);
    if constexpr (Visitor::kTakesOwnData) visitor_.class_data(entity, own_data_.of(entity));
  }

  // The parts of `entity`, for a visitor that needs only some.

  void properties(CEntity &entity) {
    visitor_.values(layouts_.of(entity), &entity);
    traits(entity);
  }

  void strands(const CEntity &entity) {
    if (const Strand *first = StrandAccess::first_strand(entity)) strand(*first);
    if (has_tasks(entity)) [[unlikely]] {
      visitor_.tasks(entity);
      for_each_task(*tasks_of(entity), [&](const Task &task) {
        if (task.parent != nullptr) strand(task.own);
      });
    }
  }

private:
  void strand(const Strand &next) {
    visitor_.begin_strand(next);
    for (std::size_t index = 0; index < StrandAccess::frames(next).size(); ++index) {
      const Frame &frame = StrandAccess::frames(next)[index];
      visitor_.values(layouts_.of(frame), frame.locals);
    }
    visitor_.end_strand(next);
  }

  void traits(CEntity &entity) {
    if (!EntityAccess::has(entity, EntityAccess::kHasTraits)) return;
    const std::size_t count = EntityAccess::traits(entity).size();
    visitor_.begin_traits(count);
    for (std::size_t index = 0; index < count; ++index) {
      const AttachedTrait attached = EntityAccess::traits(entity)[index];
      visitor_.values(layouts_.of(*attached.type, *attached.trait), attached.trait);
      if constexpr (Visitor::kTakesOwnData) visitor_.trait_data(*attached.type, own_data_.of(attached));
    }
  }

  Core &core_;
  Layouts &layouts_;
  Visitor &visitor_;
  std::conditional_t<Visitor::kTakesOwnData, OwnData, std::monostate> own_data_;
};

/// For a walk that needs nothing but the `values`.
template <class Visit> struct ValuesVisitor : StateVisitor {
  explicit ValuesVisitor(Visit given) : visit(given) {}
  void values(const Layout &layout, void *object) { visit(layout, object); }

  Visit visit;
};

/// Which of an entity's values are meant.
enum class Values : std::uint8_t { KeptLocals, All };

/// Calls `change` with each `CEntityPointer` in those values, whether they are state or not.
template <class Change> void for_each_reference(CEntity &entity, Values which, const Change &change) {
  ValuesVisitor visitor(
      [&](const Layout &layout, void *object) { layout.for_each_reference(object, change); });
  StateWalk walk(EntityAccess::core(entity), visitor);
  if (which == Values::All) walk.properties(entity);
  walk.strands(entity);
}

/// Sets them all to null. Nothing is let go of until the walk is over, since a destructor could change the
/// entity.
inline void null_references(CEntity &entity, Values which) {
  std::vector<CEntityPointer> taken;
  for_each_reference(entity, which, [&](CEntityPointer &pointer) {
    if (pointer != nullptr) taken.emplace_back(std::exchange(pointer, nullptr));
  });
}

} // namespace es::detail

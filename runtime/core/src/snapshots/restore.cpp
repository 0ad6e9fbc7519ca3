#include <es/snapshot.h>

#include "../core.h"
#include "../entity_traits.h"
#include "../stack_access.h"
#include "../values.h"
#include "snapshot_data.h"

namespace es {
namespace detail {
namespace {

bool is_destroyed(ULONG flags) { return (flags & ENF_DELETED) != 0; }

class Restorer {
public:
  Restorer(Core &core, const SnapshotData &data) : core_(core), data_(data), tape_(data.tape) {}

  void run() {
    match_entities();
    while (core_.queue.size() > 0) core_.queue.release(core_.queue.size());
    core_.timers.clear();
    restore_world();
    const SnapshotData::Entity *record = data_.entities.data();
    for (CEntity *entity : core_.entities.slots())
      if (entity != nullptr) restore_entity(*entity, *record++);
    restore_queue();
    for (const SnapshotData::Timer &timer : data_.timers)
      core_.timers.set(*EntityAccess::rational(*core_.entities.find(timer.entity)), core_.tick, timer.due);
    restore_systems();
    for (std::size_t index = 0; index < readers_.size(); ++index)
      read_own_data(*readers_[index].first, *readers_[index].second, data_.trait_data[index]);
    restore_class_data();
    held_.clear();
    // Again, because hooks and destructors may have drawn random numbers.
    restore_world();
    if (core_.observer != nullptr)
      for (const CEntity *entity : core_.entities.alive())
        if (EntityAccess::rational(*entity) != nullptr)
          core_.observer->on_transition(*entity, Transition::Start);
  }

private:
  /// Makes the world's entities those of the snapshot, and keeps them in memory until the end.
  void match_entities() {
    std::vector<CEntity *> surplus;
    std::vector<const SnapshotData::Entity *> missing;
    const SnapshotData::Entity *record = data_.entities.data();
    const SnapshotData::Entity *const end = record + data_.entities.size();
    for (CEntity *entity : core_.entities.slots()) {
      if (entity == nullptr) continue;
      for (; record != end && record->id < entity->en_ulID; ++record) missing.push_back(record);
      // After a rollback an id can go to another class.
      const bool stays =
          record != end && record->id == entity->en_ulID && record->layout->type == &entity->GetClass();
      if (!stays || is_destroyed(entity->en_ulFlags | record->flags)) held_.emplace_back(entity);
      if (stays)
        ++record;
      else
        surplus.push_back(entity);
    }
    for (; record != end; ++record) missing.push_back(record);
    for (CEntity *entity : surplus) remove(*entity);
    if (!missing.empty()) construct(missing);
  }

  void set_flags(CEntity &entity, ULONG flags) const {
    const ULONG former = std::exchange(entity.en_ulFlags, flags);
    if (is_destroyed(former) == is_destroyed(flags)) return;
    // Being in the world counts as a reference.
    entity.en_ctReferences += is_destroyed(flags) ? -1 : 1;
    if (core_.observer == nullptr) return;
    if (is_destroyed(flags))
      core_.observer->on_destroy(entity);
    else
      core_.observer->on_create(entity);
  }

  /// Only the entity's own side of each link is cut. The other side is overwritten or removed too.
  static void clear_extras(CEntity &entity) {
    Body::Extras *extras = EntityAccess::extras_if_any(entity);
    if (extras == nullptr) return;
    extras->model = CModelObject();
    extras->parent = nullptr;
    extras->children.clear();
  }

  void remove(CEntity &entity) {
    set_flags(entity, ENF_DELETED);
    core_.entities.disown(entity);
    if (CEntity *parent = entity.GetParent()) std::erase(EntityAccess::extras(*parent).children, &entity);
    for (CEntity *child : entity.GetChildren()) EntityAccess::extras(*child).parent = nullptr;
    clear_extras(entity);
    refresh_traits(entity);
    for_each_property(entity, [&](const Property &property) {
      for_each_pointer(*property.value_type, property.address(entity),
                       [](CEntityPointer &pointer) { pointer = nullptr; });
    });
    if (CRationalEntity *rational = EntityAccess::rational(entity))
      StackAccess::unwind(rational->en_stslStateStack, 0, core_.pool);
  }

  void construct(const std::vector<const SnapshotData::Entity *> &missing) {
    // Any class will do to keep the world's hooks from running again.
    core_.world_base = &CEntity::es_class;
    const auto finish = [this] {
      core_.entities.sort();
      restore_world();
    };
    try {
      for (const SnapshotData::Entity *record : missing) {
        core_.next_id = record->id;
        core_.is_remaking = true;
        held_.emplace_back(core_.create(*record->layout->type, {}));
      }
    } catch (...) {
      finish();
      throw;
    }
    finish();
  }

  void restore_world() {
    core_.tick = data_.tick;
    core_.next_timer_phase = data_.tick + 1;
    core_.next_id = data_.next_id;
    core_.random_seed = data_.random_seed;
    core_.no_warnings = data_.no_warnings;
    core_.world_base = data_.world_base;
  }

  void restore_entity(CEntity &entity, const SnapshotData::Entity &record) {
    set_flags(entity, record.flags);
    entity.en_RenderType = record.render_type;
    const std::uint8_t marks = std::exchange(EntityAccess::marks(entity), record.marks) | record.marks;
    if (record.layout->is_live) static_cast<CLiveEntity &>(entity).en_fHealth = record.health;
    if (record.has_body)
      EntityAccess::body(entity).placement = tape_.get<CPlacement3D>();
    else if (Body *body = EntityAccess::body_if_any(entity))
      body->placement = {};
    if (record.has_extras)
      restore_extras(EntityAccess::extras(entity));
    else
      clear_extras(entity);
    if ((marks & EntityAccess::kHasTraits) != 0) restore_traits(entity);
    tape_.get_values(record.layout->properties, &entity, core_);
    if (CRationalEntity *rational = EntityAccess::rational(entity))
      restore_stack(rational->en_stslStateStack);
  }

  void restore_extras(Body::Extras &extras) {
    extras.model = tape_.get_model();
    extras.parent = core_.entities.find(tape_.get<ULONG>());
    extras.relative = tape_.get<CPlacement3D>();
    extras.children.resize(tape_.get<std::uint32_t>());
    for (CEntity *&child : extras.children) child = core_.entities.find(tape_.get<ULONG>());
  }

  void restore_traits(CEntity &entity) {
    const auto count = EntityAccess::has(entity, EntityAccess::kHasTraits) ? tape_.get<std::uint32_t>() : 0;
    for (std::uint32_t index = 0; index < count; ++index) {
      const auto *type = tape_.get<const TraitType *>();
      if (const auto traits = EntityAccess::traits(entity);
          index >= traits.size() || traits[index].type != type) {
        drop_traits(entity, index);
        attach_trait(entity, *type);
      }
      tape_.get_values(*tape_.get<const Layout *>(), EntityAccess::traits(entity)[index].trait, core_);
      if (type->detail.read != nullptr) readers_.emplace_back(&entity, type);
    }
    drop_traits(entity, count);
    refresh_traits(entity);
  }

  void restore_stack(StateStack &stack) {
    const auto depth = tape_.get<std::uint32_t>();
    for (std::uint32_t index = 0; index < depth; ++index) {
      const auto *state = tape_.get<const State *>();
      if (const auto frames = StackAccess::frames(stack);
          index >= frames.size() || frames[index].state != state) {
        StackAccess::unwind(stack, index, core_.pool);
        StackAccess::push(stack, *state, core_.pool);
      }
      if (void *locals = StackAccess::frames(stack)[index].locals)
        tape_.get_values(*tape_.get<const Layout *>(), locals, core_);
    }
    StackAccess::unwind(stack, depth, core_.pool);
  }

  void restore_queue() {
    for (auto left = tape_.get<std::size_t>(); left > 0; --left) {
      CEntity *receiver = core_.entities.find(tape_.get<ULONG>());
      const LooseEvent event(*tape_.get<const EventType *>());
      tape_.get_values(*tape_.get<const Layout *>(), &*event, core_);
      if (receiver != nullptr) core_.queue.push(*receiver, *event);
    }
  }

  void restore_systems() {
    for (const std::unique_ptr<System> &system : core_.systems) {
      const auto found = std::ranges::find(data_.systems, system->name(),
                                           [](const auto &entry) { return std::string_view(entry.first); });
      CTMemoryStream stream(found == data_.systems.end() ? std::string_view() : found->second);
      system->read(stream);
    }
  }

  void restore_class_data() {
    auto next = data_.class_data.begin();
    CTMemoryStream nothing;
    for (std::size_t index = 0; index < core_.entities.slots().size(); ++index) {
      CEntity *entity = core_.entities.slots()[index];
      if (entity == nullptr) continue;
      try {
        if (next != data_.class_data.end() && next->entity == entity->en_ulID) {
          CTMemoryStream stream(next++->bytes);
          entity->Read_t(&stream);
        } else {
          entity->Read_t(&nothing);
        }
      } catch (...) {
        core_.locate_failure(*entity, nullptr);
        throw;
      }
    }
  }

  Core &core_;
  const SnapshotData &data_;
  TapeReader tape_;
  /// What constructors, destructors and hooks send has no place in the world as it was.
  const Counted<int> deaf_{core_.deaf};
  const Counted<int> restoring_{core_.restoring};
  std::vector<CEntityPointer> held_;
  /// The traits that have `Read_t`.
  std::vector<std::pair<CEntity *, const TraitType *>> readers_;
};

} // namespace
} // namespace detail

void Snapshot::restore(World &world) const {
  detail::Core &core = detail::EntityAccess::core(world);
  core.require_host("restore a snapshot");
  if (empty()) throw Error("cannot restore a snapshot that was never taken");
  if (data_->origin.lock() != core.identity)
    throw Error("cannot restore a snapshot of another world, or one from before a load");
  core.enter([&] { detail::Restorer(core, *data_).run(); });
}

} // namespace es

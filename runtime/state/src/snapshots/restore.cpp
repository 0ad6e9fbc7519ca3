#include <es/snapshot.h>

#include "snapshots/snapshot_data.h"

namespace es {
namespace detail {
namespace {

bool says_destroyed(ULONG flags) { return (flags & ENF_DELETED) != 0; }

class Restorer {
public:
  Restorer(Core &core, const SnapshotData &data) : core_(core), data_(data), tape_(data.tape, core) {}

  void run() {
    core_.queue.close_tail();
    match_entities();
    while (core_.queue.size() > 0) core_.queue.release(core_.queue.size());
    core_.timers.clear();
    core_.set_fields(data_.fields);
    const SnapshotData::Entity *record = data_.entities.data();
    for (CEntity *entity : core_.entities.slots())
      if (entity != nullptr) restore_entity(*entity, *record++);
    tasks_.link();
    restore_queue();
    for (const SnapshotData::Timer &timer : data_.timers)
      core_.timers.set(*StrandAccess::first_strand(*core_.entities.find(timer.entity)), core_.fields.tick,
                       timer.due);
    restore_systems();
    for (std::size_t index = 0; index < readers_.size(); ++index)
      read_own_data(*readers_[index].first, *readers_[index].second, data_.trait_data[index]);
    restore_class_data();
    held_.clear();
    core_.set_fields(data_.fields);
    core_.announce(Restoration::Rollback);
    // Again, because hooks and destructors may have drawn random numbers.
    core_.set_fields(data_.fields);
    if (core_.observer != nullptr)
      for (const CEntity *entity : core_.entities.alive())
        if (EntityAccess::has(*entity, EntityAccess::kRational))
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
      for (; record != end && record->header.id < entity->en_ulID; ++record) missing.push_back(record);
      // After a rollback an id can go to another class.
      const bool stays = record != end && record->header.id == entity->en_ulID &&
                         record->layout->entity_class == &entity->GetClass();
      if (!stays || says_destroyed(entity->en_ulFlags | record->header.flags)) held_.emplace_back(entity);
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
    if (says_destroyed(former) == says_destroyed(flags)) return;
    // Being in the world counts as a reference.
    entity.en_ctReferences += says_destroyed(flags) ? -1 : 1;
    if (core_.observer == nullptr) return;
    if (says_destroyed(flags))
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
    EntityAccess::choose_dispatch(entity);
    for (const AttachedTrait &attached : EntityAccess::traits(entity))
      core_.traits.of(*attached.type).note_lost_id();
    if (CEntity *parent = entity.GetParent()) EntityAccess::extras(*parent).children.remove(entity);
    for (CEntity *child : entity.GetChildren()) EntityAccess::extras(*child).parent = nullptr;
    clear_extras(entity);
    refresh_traits(entity);
    null_references(entity, Values::All);
    drop_tasks(entity);
    for (Strand &strand : StrandAccess::strands_of(entity)) StrandAccess::unwind(strand, 0, core_.pool);
  }

  void construct(const std::vector<const SnapshotData::Entity *> &missing) {
    const auto finish = [this] {
      core_.entities.sort();
      core_.set_fields(data_.fields);
    };
    try {
      for (const SnapshotData::Entity *record : missing)
        held_.emplace_back(core_.recreate(*record->layout->entity_class, record->header.id));
    } catch (...) {
      finish();
      throw;
    }
    finish();
  }

  void restore_entity(CEntity &entity, const SnapshotData::Entity &record) {
    if (has_tasks(entity)) drop_tasks(entity);
    set_flags(entity, record.header.flags);
    entity.en_RenderType = record.header.render_type;
    const std::uint8_t marks =
        std::exchange(EntityAccess::marks(entity), record.header.marks) | record.header.marks;
    if (record.layout->is_live) static_cast<CLiveEntity &>(entity).en_fHealth = record.header.health;
    if (record.has_body)
      EntityAccess::body(entity).placement = tape_.get<CPlacement3D>();
    else if (Body *body = EntityAccess::body_if_any(entity))
      body->placement = {};
    if (record.has_extras)
      restore_extras(EntityAccess::extras(entity));
    else
      clear_extras(entity);
    tape_.get_values(*record.layout, &entity);
    if ((marks & EntityAccess::kHasTraits) != 0) restore_traits(entity);
    for (Strand &strand : StrandAccess::strands_of(entity)) restore_stack(strand);
    if (!has_tasks(entity)) return;
    for (Task *task : tasks_.rebuild(entity, ByteReader(tape_.get_text()))) restore_stack(task->own);
    TaskRestorer::attach_frames(entity);
  }

  void restore_extras(Body::Extras &extras) {
    extras.model = tape_.get_model();
    extras.parent = core_.entities.find(tape_.get<ULONG>());
    extras.relative = tape_.get<CPlacement3D>();
    extras.children.clear();
    for (auto left = tape_.get<std::uint32_t>(); left > 0; --left)
      extras.children.add(*core_.entities.find(tape_.get<ULONG>()));
  }

  void restore_traits(CEntity &entity) {
    const auto count = EntityAccess::has(entity, EntityAccess::kHasTraits) ? tape_.get<std::uint32_t>() : 0;
    for (std::uint32_t index = 0; index < count; ++index) {
      const Layout &layout = *tape_.get<const Layout *>();
      const TraitType *type = layout.trait;
      if (const auto traits = EntityAccess::traits(entity);
          index >= traits.size() || traits[index].type != type) {
        drop_traits(entity, index);
        attach_trait(entity, *type);
      }
      tape_.get_values(layout, EntityAccess::traits(entity)[index].trait);
      if (type->detail.read != nullptr) readers_.emplace_back(&entity, type);
    }
    drop_traits(entity, count);
    refresh_traits(entity);
  }

  void restore_stack(Strand &strand) {
    const auto depth = tape_.get<std::uint32_t>();
    for (std::uint32_t index = 0; index < depth; ++index) {
      const Layout &layout = *tape_.get<const Layout *>();
      const State *state = layout.state;
      if (const auto frames = StrandAccess::frames(strand);
          index >= frames.size() || frames[index].state != state) {
        StrandAccess::unwind(strand, index, core_.pool);
        StrandAccess::push(strand, *state, core_.pool);
      }
      tape_.get_values(layout, StrandAccess::frames(strand)[index].locals);
      // Destroying the entity has run its defers and left its frames.
      if (state->place != nullptr)
        StrandAccess::set_cleanup(StrandAccess::frames(strand)[index], state->place->cleanup);
    }
    StrandAccess::unwind(strand, depth, core_.pool);
  }

  void restore_queue() {
    for (std::size_t left = data_.event_count; left > 0; --left) {
      CEntity *receiver = core_.entities.find(tape_.get<ULONG>());
      const Layout &layout = *tape_.get<const Layout *>();
      const LooseEvent event(*layout.event);
      tape_.get_values(layout, &*event);
      if (receiver != nullptr) core_.queue.push(*receiver, *event);
    }
  }

  void restore_systems() {
    const auto saved = [&](const System &system) {
      return std::ranges::find(data_.systems, system.name(),
                               [](const auto &entry) { return std::string_view(entry.first); });
    };
    for (const auto &[name, bytes] : data_.systems) core_.systems.resume(name);
    core_.systems.suspend_if([&](const System &system) { return saved(system) == data_.systems.end(); });
    for (const std::unique_ptr<System> &system : core_.systems) {
      const auto found = saved(*system);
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
        core_.failures.locate(*entity, nullptr);
        throw;
      }
    }
  }

  Core &core_;
  const SnapshotData &data_;
  TapeReader tape_;
  TaskRestorer tasks_;
  /// What constructors, destructors and hooks send has no place in the world as it was.
  const Modes::Scope restoring_{core_.modes, Mode::Restoring};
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
  if (data_->origin.lock() != core.identity())
    throw Error("cannot restore a snapshot of another world, or one from before a load");
  core.enter([&] { detail::Restorer(core, *data_).run(); });
}

} // namespace es

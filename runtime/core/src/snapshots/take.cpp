#include <es/snapshot.h>

#include "../core.h"
#include "../entity_traits.h"
#include "../saves/identities.h"
#include "../saves/value_writer.h"
#include "../stack_access.h"
#include "snapshot_data.h"

#include <es/inspect.h>

namespace es {
namespace detail {
namespace {

class Taker {
public:
  Taker(Core &core, SnapshotData &data) : core_(core), data_(data), tape_(data.tape) {}

  void run() {
    tape_.clear();
    data_.entities.clear();
    data_.timers.clear();
    data_.class_data.clear();
    data_.trait_data.clear();
    take_systems();
    try {
      // By index, so that a `Write_t` that breaks its promise and makes an entity does no harm.
      for (std::size_t index = 0; index < core_.entities.slots().size(); ++index)
        if (CEntity *entity = core_.entities.slots()[index]) take_entity(*entity);
      take_queue();
    } catch (const Unsavable &problem) {
      throw Error(formatted("cannot take a snapshot of %s: %s", title_of(*subject_), problem.what()));
    } catch (...) {
      if (subject_ != nullptr) core_.locate_failure(*subject_, nullptr);
      throw;
    }
    core_.timers.for_each(
        [&](const CEntity &entity, std::int64_t due) { data_.timers.push_back({due, entity.en_ulID}); });
    data_.tick = core_.tick;
    data_.next_id = core_.next_id;
    data_.random_seed = core_.random_seed;
    data_.no_warnings = core_.no_warnings;
    data_.world_base = core_.world_base;
  }

private:
  static void add_named(Layout &layout, const char *what, const char *name, const ValueType &type,
                        void *value, const void *base) {
    try {
      layout.add(type, value, base);
    } catch (const Unsavable &problem) {
      throw Unsavable(formatted("%s %s: %s", what, name, problem.what()));
    }
  }

  void take_systems() {
    data_.systems.clear();
    for (const std::unique_ptr<System> &system : core_.systems) {
      CTMemoryStream stream;
      system->write(stream);
      if (!stream.view().empty()) data_.systems.emplace_back(system->name(), stream.view());
    }
  }

  const SnapshotData::ClassLayout &layout_of(CEntity &entity) {
    const EntityClass &type = entity.GetClass();
    if (latest_class_ != nullptr && latest_class_->type == &type) return *latest_class_;
    auto found = data_.class_layouts.find(&type);
    if (found == data_.class_layouts.end()) {
      SnapshotData::ClassLayout layout{&type, type.derives_from(CLiveEntity::es_class), {}};
      for (const EntityClass *owner = &type; owner != nullptr; owner = owner->base)
        for (const Property &property : owner->properties)
          if (!property.transient)
            add_named(layout.properties, "the property", property.name, *property.value_type,
                      property.address(entity), &entity);
      found = data_.class_layouts.emplace(&type, std::move(layout)).first;
    }
    return *(latest_class_ = &found->second);
  }

  const Layout &layout_of(const Frame &frame) {
    if (const auto found = data_.layouts.find(frame.state); found != data_.layouts.end())
      return found->second;
    Layout layout;
    for (const Local *local : locals_at(*frame.state))
      add_named(layout, "the kept local", local->field.name, *local->field.type,
                local->field.address(frame.locals), frame.locals);
    return data_.layouts.emplace(frame.state, std::move(layout)).first->second;
  }

  const Layout &layout_of(const EventType &type, CEntityEvent &event) {
    if (const auto found = data_.layouts.find(&type); found != data_.layouts.end()) return found->second;
    Layout layout;
    for (const Field &member : type.fields)
      add_named(layout, formatted("the queued %s: the member", type.name).c_str(), member.name, *member.type,
                member.address(&event), &event);
    return data_.layouts.emplace(&type, std::move(layout)).first->second;
  }

  const Layout &layout_of(const AttachedTrait &attached, CEntity &entity) {
    if (const auto found = data_.layouts.find(attached.type); found != data_.layouts.end())
      return found->second;
    Layout layout;
    for (const Property *property : saved_properties(*attached.type))
      add_named(layout, "the property", property->name, *property->value_type, property->address(entity),
                attached.trait);
    return data_.layouts.emplace(attached.type, std::move(layout)).first->second;
  }

  void take_traits(CEntity &entity) {
    const std::size_t count = EntityAccess::traits(entity).size();
    tape_.put(static_cast<std::uint32_t>(count));
    for (std::size_t index = 0; index < count; ++index) {
      const AttachedTrait attached = EntityAccess::traits(entity)[index];
      const Layout &layout = layout_of(attached, entity);
      tape_.put(attached.type);
      tape_.put(&layout);
      tape_.put_values(layout, attached.trait, core_);
      if (attached.type->detail.read != nullptr) data_.trait_data.push_back(own_data(entity, *attached.type));
    }
  }

  void take_entity(CEntity &entity) {
    subject_ = &entity;
    const SnapshotData::ClassLayout &layout = layout_of(entity);
    const Body *body = EntityAccess::body_if_any(entity);
    const bool has_extras = body != nullptr && body->extras != nullptr;
    data_.entities.push_back({&layout, entity.en_ulID, entity.en_ulFlags,
                              layout.is_live ? static_cast<CLiveEntity &>(entity).en_fHealth : 0,
                              entity.en_RenderType, EntityAccess::marks(entity), body != nullptr,
                              has_extras});
    if (body != nullptr) tape_.put(body->placement);
    if (has_extras) take_extras(*body->extras);
    if (EntityAccess::has(entity, EntityAccess::kHasTraits)) take_traits(entity);
    tape_.put_values(layout.properties, &entity, core_);
    if (const CRationalEntity *rational = EntityAccess::rational(entity)) take_stack(*rational);

    entity.Write_t(&*stream_);
    if (stream_->view().empty()) return;
    data_.class_data.push_back({entity.en_ulID, std::string(stream_->view())});
    stream_.emplace();
  }

  void take_extras(const Body::Extras &extras) {
    tape_.put_model(extras.model);
    tape_.put(extras.parent == nullptr ? ULONG{0} : extras.parent->en_ulID);
    tape_.put(extras.relative);
    tape_.put(static_cast<std::uint32_t>(extras.children.size()));
    for (const CEntity *child : extras.children) tape_.put(child->en_ulID);
  }

  void take_stack(const CRationalEntity &entity) {
    const std::span<const Frame> frames = StackAccess::frames(entity.en_stslStateStack);
    tape_.put(static_cast<std::uint32_t>(frames.size()));
    for (const Frame &frame : frames) {
      tape_.put(frame.state);
      if (frame.locals == nullptr) continue;
      const Layout &layout = layout_of(frame);
      tape_.put(&layout);
      tape_.put_values(layout, frame.locals, core_);
    }
  }

  void take_queue() {
    tape_.put(core_.queue.size());
    for (std::size_t index = 0; index < core_.queue.size(); ++index) {
      const EventQueue::Entry &entry = core_.queue[index];
      subject_ = entry.receiver;
      const EventType *type = entry.event->es_event_type();
      if (type == nullptr)
        throw Unsavable(formatted("the queued %s: no .es file declares it", event_name(*entry.event)));
      const Layout &layout = layout_of(*type, *entry.event);
      tape_.put(entry.receiver->en_ulID);
      tape_.put(type);
      tape_.put(&layout);
      tape_.put_values(layout, entry.event, core_);
    }
  }

  Core &core_;
  SnapshotData &data_;
  Tape &tape_;
  const CEntity *subject_ = nullptr;
  const SnapshotData::ClassLayout *latest_class_ = nullptr;
  /// Most entities write nothing, and so can share one.
  std::optional<CTMemoryStream> stream_{std::in_place};
};

} // namespace
} // namespace detail

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot &&) noexcept = default;
Snapshot &Snapshot::operator=(Snapshot &&) noexcept = default;
Snapshot::~Snapshot() = default;

void Snapshot::take(World &world) {
  detail::Core &core = detail::EntityAccess::core(world);
  core.require_host("take a snapshot");
  if (data_ == nullptr) data_ = std::make_unique<detail::SnapshotData>();
  data_->is_taken = false;
  core.enter([&] { detail::Taker(core, *data_).run(); });
  data_->origin = core.identity;
  data_->is_taken = true;
}

bool Snapshot::empty() const { return data_ == nullptr || !data_->is_taken; }

std::int64_t Snapshot::tick() const { return empty() ? 0 : data_->tick; }

std::size_t Snapshot::size() const {
  if (empty()) return 0;
  std::size_t size =
      data_->tape.size() + std::span(data_->entities).size_bytes() + std::span(data_->timers).size_bytes();
  for (const auto &entry : data_->class_data) size += entry.bytes.size();
  for (const std::string &bytes : data_->trait_data) size += bytes.size();
  for (const auto &entry : data_->systems) size += entry.second.size();
  return size;
}

} // namespace es

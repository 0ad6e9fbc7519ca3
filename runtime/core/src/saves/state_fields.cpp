// What save.cpp writes, as named texts. Demos hold these names and texts, so they must not change.
#include <es/checksum.h>

#include "../core.h"
#include "../entity_traits.h"
#include "../stack_access.h"
#include "../values.h"
#include "container.h"
#include "identities.h"
#include "value_writer.h"

#include <es/inspect.h>

namespace es {
namespace detail {
namespace {

using Kind = ValueType::Kind;

std::string id_text(const CEntity *entity) {
  return entity == nullptr || entity->en_ulID == 0 ? "null" : "#" + std::to_string(entity->en_ulID);
}

std::string bytes_text(std::string_view bytes) {
  return formatted("%zu bytes with the CRC %08x", bytes.size(), crc32(bytes));
}

class FieldLister {
public:
  explicit FieldLister(Core &core) : core_(core) {}

  std::vector<StateField> run() {
    const std::vector<CEntity *> alive = core_.entities.alive();
    const std::vector<CEntityPointer> held(alive.begin(), alive.end());
    const CRationalEntity *previous = nullptr;
    for (const CRationalEntity *entity : core_.timers.in_setting_order()) {
      if ((entity->en_ulFlags & ENF_DELETED) != 0) continue;
      if (previous != nullptr && TimerWheel::due_tick(*previous) == TimerWheel::due_tick(*entity))
        timer_set_before_.emplace(entity, previous);
      previous = entity;
    }
    list(nullptr);
    for (CEntity *entity : alive) list(entity);
    // Listing one destroyed entity can lead to another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t index = 0; index < destroyed_.size(); ++index) list(destroyed_[index]);
    if (!destroyed_.empty()) std::ranges::stable_sort(fields_, {}, &StateField::entity);
    return std::move(fields_);
  }

private:
  /// Null stands for the world.
  void list(CEntity *entity) {
    subject_ = entity;
    const auto first = static_cast<std::ptrdiff_t>(fields_.size());
    if (entity == nullptr)
      list_world();
    else
      list_entity(*entity);
    std::ranges::sort(fields_.begin() + first, fields_.end(), {}, &StateField::name);
  }

  void add(std::string name, std::string value) {
    if (subject_ == nullptr)
      fields_.push_back({0, "", std::move(name), std::move(value)});
    else
      fields_.push_back({subject_->en_ulID, subject_->GetClass().name, std::move(name), std::move(value)});
  }

  void add(const std::string &name, const ValueType &type, void *value) {
    try {
      add(name, text_of(type, value));
    } catch (const Unsavable &problem) {
      throw Error(formatted("cannot check %s: %s: %s",
                            subject_ == nullptr ? "the world" : title_of(*subject_), name, problem.what()));
    }
  }

  std::string pointer_text(CEntity *entity) {
    if (entity != nullptr && entity->GetWorld() != &core_)
      throw Unsavable("it points to an entity of another world");
    const bool is_destroyed =
        entity != nullptr && entity->en_ulID != 0 && (entity->en_ulFlags & ENF_DELETED) != 0;
    if (is_destroyed && seen_destroyed_.insert(entity).second) destroyed_.emplace_back(entity);
    return id_text(entity);
  }

  std::string text_of(const ValueType &type, void *value) {
    switch (type.kind) {
    case Kind::Opaque: throw Unsavable(kOpaqueValue);
    case Kind::EntityPointer: return pointer_text(*static_cast<CEntityPointer *>(value));
    case Kind::Array: {
      std::string text;
      for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
        text.append(offset == 0 ? "" : " ")
            .append(text_of(*type.element, static_cast<char *>(value) + offset));
      return text;
    }
    case Kind::Event: {
      std::string members;
      for (const Field &field : type.event_type->fields)
        members += formatted("%s%s = ", members.empty() ? "" : ", ", field.name) +
                   text_of(*field.type, field.address(value));
      return type.event_type->name + ("{" + members + "}");
    }
    default: {
      std::string text = print_value(type, value);
      // The sign of a NaN depends on the order in which a compiler puts operands.
      return type.kind == Kind::Real && text == "-nan" ? "nan" : text;
    }
    }
  }

  template <class T> void add_copy(const char *name, T value) { add(name, value_type<T>, &value); }

  void list_world() {
    add_copy("ticks a second", core_.options.ticks_per_second);
    add_copy("tick", core_.tick);
    add_copy("next id", core_.next_id);
    add_copy("random seed", core_.random_seed);
    add_copy("con_bNoWarnings", core_.no_warnings);
    if (core_.world_base != nullptr) add("world hooks", core_.world_base->name);
    for (std::size_t index = 0; index < core_.queue.size(); ++index) {
      const EventQueue::Entry &entry = core_.queue[index];
      const std::string name = formatted("queue[%zu]", index);
      ValueType type;
      type.event_type = entry.event->es_event_type();
      type.kind = type.event_type == nullptr ? Kind::Opaque : Kind::Event;
      add(name, type, entry.event);
      add(name + ".receiver", pointer_text(entry.receiver));
    }
    for (const std::unique_ptr<System> &system : core_.systems) {
      CTMemoryStream stream;
      system->write(stream);
      if (!stream.view().empty()) add("system " + std::string(system->name()), bytes_text(stream.view()));
    }
  }

  void list_entity(CEntity &entity) {
    add("class", entity.GetClass().name);
    add("flags", formatted("0x%x", entity.en_ulFlags));
    add_copy("render type", static_cast<int>(entity.en_RenderType));
    add_copy("initialised", EntityAccess::has(entity, EntityAccess::kInitialized));
    add_copy("placement", entity.GetPlacement());
    if (entity.GetClass().derives_from(CLiveEntity::es_class))
      add_copy("health", static_cast<CLiveEntity &>(entity).en_fHealth);
    if (const Body::Extras *extras = EntityAccess::extras_if_any(entity)) list_extras(*extras);
    list_properties(entity);
    list_traits(entity);
    if (const CRationalEntity *rational = EntityAccess::rational(entity)) list_machine(*rational);
    CTMemoryStream stream;
    EntityAccess::work_on(entity, [&] { entity.Write_t(&stream); });
    if (!stream.view().empty()) add("data of Write_t", bytes_text(stream.view()));
  }

  void list_extras(const Body::Extras &extras) {
    if (std::string model = ValueTraits<CModelObject>::print(extras.model); model != no_model_)
      add("model", std::move(model));
    if (extras.parent != nullptr) {
      add("parent", pointer_text(extras.parent));
      add_copy("relative placement", extras.relative);
    }
    std::string children;
    for (CEntity *child : extras.children)
      children.append(children.empty() ? "" : " ").append(pointer_text(child));
    if (!children.empty()) add("children", std::move(children));
  }

  void list_properties(CEntity &entity) {
    const auto [entry, is_new] = properties_.try_emplace(&entity.GetClass());
    // A name is qualified only if it could be mistaken for another field's.
    std::unordered_set<std::string_view> taken;
    if (is_new)
      taken = {"class", "flags",  "initialised", "placement", "health",
               "model", "parent", "children",    "timer"};
    for (const EntityClass *owner = is_new ? &entity.GetClass() : nullptr; owner != nullptr;
         owner = owner->base)
      for (const Property &property : owner->properties)
        if (!property.transient)
          entry->second.emplace_back(&property, taken.insert(property.name).second
                                                    ? property.name
                                                    : formatted("%s::%s", owner->name, property.name));
    for (const auto &[property, name] : entry->second)
      add(name, *property->value_type, property->address(entity));
  }

  void list_traits(CEntity &entity) {
    std::string names;
    for (const TraitType *type : traits_of(entity)) {
      names.append(names.empty() ? "" : " ").append(type->name);
      for (const Property *property : saved_properties(*type))
        add(formatted("%s.%s", type->name, property->name), *property->value_type, property->address(entity));
      if (const std::string data = own_data(entity, *type); !data.empty())
        add(formatted("data of %s::Write_t", type->name), bytes_text(data));
    }
    if (!names.empty()) add("list of traits", std::move(names));
  }

  void list_machine(const CRationalEntity &entity) {
    std::size_t depth = 0;
    for (const Frame &frame : StackAccess::frames(entity.en_stslStateStack)) {
      const Procedure &procedure = *frame.state->procedure;
      const std::string name = "stack[" + std::to_string(depth++) + "]";
      add(name, formatted("%s::%s, state %u", procedure.owner->name, procedure.name, frame.state->index));
      std::unordered_map<std::string_view, int> namesakes;
      for (const Local *local : locals_at(*frame.state))
        add(name + "." + local->field.name + std::string(namesakes[local->field.name]++, '\''),
            *local->field.type, local->field.address(frame.locals));
    }
    const std::optional<std::int64_t> due = TimerWheel::due_tick(entity);
    if (!due) return;
    const auto before = timer_set_before_.find(&entity);
    add("timer", "tick " + std::to_string(*due) +
                     (before == timer_set_before_.end() ? "" : ", set after " + id_text(before->second)));
  }

  Core &core_;
  CEntity *subject_ = nullptr;
  std::vector<StateField> fields_;
  std::vector<CEntityPointer> destroyed_;
  std::unordered_set<const CEntity *> seen_destroyed_;
  std::unordered_map<const CEntity *, const CEntity *> timer_set_before_;
  std::unordered_map<const EntityClass *, std::vector<std::pair<const Property *, std::string>>> properties_;
  const std::string no_model_ = ValueTraits<CModelObject>::print(CModelObject());
};

} // namespace
} // namespace detail

std::vector<StateField> state_fields(World &world) {
  detail::Core &core = detail::EntityAccess::core(world);
  core.require_host("check the state");
  return core.enter([&] { return detail::FieldLister(core).run(); });
}

} // namespace es

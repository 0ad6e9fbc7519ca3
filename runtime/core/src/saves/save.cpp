#include <es/saves.h>

#include "../core.h"
#include "../entity_traits.h"
#include "../files.h"
#include "../stack_access.h"
#include "identities.h"
#include "value_writer.h"

namespace es {
namespace detail {
namespace {

void write_placement(ByteWriter &out, const CPlacement3D &placement) {
  for (const FLOAT number : std::bit_cast<std::array<FLOAT, 6>>(placement)) out.f32(number);
}

/// By its bits, since -0 equals 0 and must come back all the same.
bool is_origin(const CPlacement3D &placement) {
  return std::bit_cast<std::array<std::uint32_t, 6>>(placement) == std::array<std::uint32_t, 6>{};
}

class Saver {
public:
  explicit Saver(Core &core) : core_(core), values_(file_, core) {}

  std::vector<std::byte> run() {
    // First, so that what is saved is whole even if a `Write_t` changes the world.
    write_class_data();
    write_systems();
    write_world();
    for (CEntity *entity : core_.entities.all()) {
      write_entity(*entity);
      write_traits(*entity);
      write_children(*entity);
      if (const CRationalEntity *rational = EntityAccess::rational(*entity)) write_stack(*rational);
    }
    for (const CRationalEntity *entity : core_.timers.in_setting_order()) {
      timers_.u32(entity->en_ulID);
      timers_.u64(static_cast<std::uint64_t>(*TimerWheel::due_tick(*entity)));
    }
    for (std::size_t index = 0; index < core_.queue.size(); ++index) write_event(core_.queue[index]);
    return file_.finish();
  }

private:
  struct ClassEntry {
    std::uint32_t index;
    std::vector<const Property *> properties;
  };
  struct StateEntry {
    std::uint32_t index;
    std::vector<const Local *> locals;
  };

  /// Runs code that writes one value, and names the value if it cannot be saved.
  template <class Code>
  static void saving(const CEntity &entity, const char *what, const char *name, const Code &code) {
    try {
      code();
    } catch (const Unsavable &problem) {
      throw Error(formatted("cannot save %s #%u: %s %s: %s", entity.GetClass().name, entity.en_ulID, what,
                            name, problem.what()));
    }
  }

  void write_class_data() {
    const std::vector<CEntity *> all = core_.entities.all();
    const std::vector<CEntityPointer> held(all.begin(), all.end());
    for (CEntity *entity : all) {
      CTMemoryStream stream;
      EntityAccess::work_on(*entity, [&] { entity->Write_t(&stream); });
      if (stream.view().empty()) continue;
      class_data_.u32(entity->en_ulID);
      class_data_.blob(stream.view());
    }
  }

  void write_systems() {
    for (const std::unique_ptr<System> &system : core_.systems) {
      CTMemoryStream stream;
      system->write(stream);
      if (stream.view().empty()) continue;
      file_.name(systems_, system->name());
      systems_.blob(stream.view());
    }
  }

  void write_world() {
    world_.u64(std::bit_cast<std::uint64_t>(core_.options.ticks_per_second));
    world_.u64(static_cast<std::uint64_t>(core_.tick));
    world_.u32(core_.next_id);
    world_.u32(core_.random_seed);
    world_.u32(static_cast<std::uint32_t>(core_.no_warnings));
    file_.name(world_, core_.world_base == nullptr ? "" : core_.world_base->name);
  }

  const ClassEntry &class_of(const CEntity &entity) {
    const EntityClass &type = entity.GetClass();
    if (const auto found = classes_.find(&type); found != classes_.end()) return found->second;
    ClassEntry entry{static_cast<std::uint32_t>(classes_.size()), {}};
    ByteWriter list;
    for (const EntityClass *owner = &type; owner != nullptr; owner = owner->base) {
      for (const Property &property : owner->properties) {
        if (property.transient) continue;
        entry.properties.push_back(&property);
        file_.name(list, owner->name);
        file_.name(list, property.name);
        saving(entity, "the property", property.name,
               [&] { list.u32(values_.index_of(*property.value_type)); });
      }
    }
    file_.name(class_table_, type.name);
    class_table_.u32(entry.properties.size());
    class_table_.raw(list.bytes());
    return classes_.emplace(&type, std::move(entry)).first->second;
  }

  void write_entity(CEntity &entity) {
    const ClassEntry &type = class_of(entity);
    const Body::Extras *extras = EntityAccess::extras_if_any(entity);
    const std::string model = extras == nullptr ? "" : ValueTraits<CModelObject>::print(extras->model);
    const bool has_model = extras != nullptr && model != no_model_;
    const bool has_placement = !is_origin(entity.GetPlacement());
    const bool is_live = entity.GetClass().derives_from(CLiveEntity::es_class);
    entities_.u32(entity.en_ulID);
    entities_.u32(type.index);
    entities_.u32(entity.en_ulFlags);
    entities_.f32(is_live ? static_cast<CLiveEntity &>(entity).en_fHealth : 0);
    entities_.u8(entity.en_RenderType);
    entities_.u8((EntityAccess::has(entity, EntityAccess::kInitialized) ? kSavedInitialized : 0) |
                 (has_placement ? kSavedPlacement : 0) | (has_model ? kSavedModel : 0));
    if (has_placement) write_placement(entities_, entity.GetPlacement());
    if (has_model) file_.string_value(entities_, model);
    for (const Property *property : type.properties)
      saving(entity, "the property", property->name,
             [&] { values_.write(properties_, *property->value_type, property->address(entity)); });
  }

  const ClassEntry &entry_of(const CEntity &entity, const TraitType &type) {
    if (const auto found = trait_types_.find(&type); found != trait_types_.end()) return found->second;
    ClassEntry entry{static_cast<std::uint32_t>(trait_types_.size()), saved_properties(type)};
    // A world without traits has neither of their chunks.
    ByteWriter &table = file_.chunk("TRAT");
    file_.name(table, type.name);
    table.u32(entry.properties.size());
    for (const Property *property : entry.properties) {
      file_.name(table, property->name);
      saving(entity, "the property", property->name,
             [&] { table.u32(values_.index_of(*property->value_type)); });
    }
    return trait_types_.emplace(&type, std::move(entry)).first->second;
  }

  void write_traits(CEntity &entity) {
    const std::span<const TraitType *const> included = EntityAccess::loaded_class(entity).traits();
    for (const TraitType *type : traits_of(entity)) {
      const ClassEntry &entry = entry_of(entity, *type);
      ByteWriter &out = file_.chunk("TRTS");
      out.u32(entity.en_ulID);
      out.u32(entry.index);
      out.u8(std::ranges::count(included, type));
      for (const Property *property : entry.properties)
        saving(entity, "the property", property->name,
               [&] { values_.write(out, *property->value_type, property->address(entity)); });
      out.blob(own_data(entity, *type));
    }
  }

  void write_children(const CEntity &parent) {
    for (const CEntity *child : parent.GetChildren()) {
      children_.u32(parent.en_ulID);
      children_.u32(child->en_ulID);
      write_placement(children_, EntityAccess::extras_if_any(*child)->relative);
    }
  }

  std::uint32_t index_of(const Procedure &procedure) {
    const auto [entry, is_new] =
        procedures_.emplace(&procedure, static_cast<std::uint32_t>(procedures_.size()));
    if (!is_new) return entry->second;
    ByteWriter &out = procedure_table_;
    const Outline outline = outline_of(procedure);
    file_.name(out, procedure.owner->name);
    file_.name(out, procedure.name);
    out.u32(outline.statements.size());
    for (const std::uint32_t statement : outline.statements) out.u32(statement);
    out.u32(outline.states.size() - 1);
    for (const StateKey &state : std::span(outline.states).subspan(1)) {
      file_.name(out, state.kind);
      out.u8(state.after ? 1 : 0);
      out.u32(state.place);
      file_.name(out, state.label);
      file_.name(out, state.nesting);
      file_.name(out, state.callee);
      out.u32(state.events.size());
      for (const std::string &event : state.events) file_.name(out, event);
    }
    return entry->second;
  }

  const StateEntry &entry_of(const CEntity &entity, const State &state) {
    if (const auto found = states_.find(&state); found != states_.end()) return found->second;
    StateEntry entry{static_cast<std::uint32_t>(states_.size()), locals_at(state)};
    state_table_.u32(index_of(*state.procedure));
    state_table_.u32(state.index);
    state_table_.u32(state.line);
    state_table_.u32(entry.locals.size());
    for (const Local *local : entry.locals) {
      file_.name(state_table_, local->field.name);
      saving(entity, "the kept local", local->field.name,
             [&] { state_table_.u32(values_.index_of(*local->field.type)); });
    }
    return states_.emplace(&state, std::move(entry)).first->second;
  }

  void write_stack(const CRationalEntity &entity) {
    const std::span<const Frame> frames = StackAccess::frames(entity.en_stslStateStack);
    if (frames.empty()) return;
    stacks_.u32(entity.en_ulID);
    stacks_.u32(frames.size());
    for (const Frame &frame : frames) {
      const StateEntry &state = entry_of(entity, *frame.state);
      stacks_.u32(state.index);
      for (const Local *local : state.locals)
        saving(entity, "the kept local", local->field.name,
               [&] { values_.write(stacks_, *local->field.type, local->field.address(frame.locals)); });
    }
  }

  void write_event(const EventQueue::Entry &entry) {
    // A rollback has undone the receiver, and so the event will never arrive.
    if (entry.receiver->en_ulID == 0) return;
    saving(*entry.receiver, "the queued", event_name(*entry.event).c_str(), [&] {
      const EventType *type = entry.event->es_event_type();
      if (type == nullptr) throw Unsavable("no .es file declares it");
      if (core_.registry.find_event(type->name) != type)
        throw Unsavable("the world does not know it and so could not load it; add its catalog");
      events_.u32(entry.receiver->en_ulID);
      events_.u32(values_.index_of(*type));
      values_.write(events_, *type, entry.event);
    });
  }

  Core &core_;
  SaveWriter file_;
  // In the order that they have in the file. Each points only into those before it.
  [[maybe_unused]] ByteWriter &type_table_ = file_.chunk("TYPE");
  ByteWriter &class_table_ = file_.chunk("CLAS");
  ByteWriter &procedure_table_ = file_.chunk("PROC");
  ByteWriter &state_table_ = file_.chunk("STAT");
  ByteWriter &world_ = file_.chunk("WRLD");
  ByteWriter &entities_ = file_.chunk("ENTS");
  ByteWriter &properties_ = file_.chunk("PROP");
  ByteWriter &children_ = file_.chunk("KIDS");
  ByteWriter &stacks_ = file_.chunk("STAK");
  ByteWriter &timers_ = file_.chunk("TIMR");
  ByteWriter &events_ = file_.chunk("EVTS");
  ByteWriter &class_data_ = file_.chunk("DATA");
  ByteWriter &systems_ = file_.chunk("SYST");
  ValueWriter values_;
  std::unordered_map<const EntityClass *, ClassEntry> classes_;
  std::unordered_map<const TraitType *, ClassEntry> trait_types_;
  std::unordered_map<const Procedure *, std::uint32_t> procedures_;
  std::unordered_map<const State *, StateEntry> states_;
  const std::string no_model_ = ValueTraits<CModelObject>::print(CModelObject());
};

} // namespace
} // namespace detail

std::vector<std::byte> save(World &world) {
  detail::Core &core = detail::EntityAccess::core(world);
  core.require_host("save");
  return core.enter([&] { return detail::Saver(core).run(); });
}

void save_file(World &world, const std::string &path) {
  const std::vector<std::byte> bytes = save(world);
  try {
    detail::replace_file(path, {reinterpret_cast<const char *>(bytes.data()), bytes.size()});
  } catch (const Error &error) {
    throw Error(path + ": cannot write the save: " + error.what());
  }
}

} // namespace es

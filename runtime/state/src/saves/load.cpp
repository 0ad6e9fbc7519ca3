// A save is loaded into a new core, which takes the old one's place only once nothing more can fail.
#include <es/saves.h>

#include "description/values.h"
#include "entities/entity_access.h"
#include "saves/identities.h"
#include "saves/stack_loader.h"
#include "saves/trait_loader.h"
#include "strands/strand_access.h"

#include <es/shared/reloading.h>

namespace es {
namespace detail {
namespace {

using Note = LoadNote::Kind;

constexpr std::string_view kChunks[]{"TYPE", "CLAS", "PROC", "STAT", "WRLD", "ENTS", "PROP", "KIDS",
                                     "STAK", "TIMR", "EVTS", "DATA", "SYST", "TRAT", "TRTS", "SEQS",
                                     "STRD", "line", "fact", "comp", "flag", "labl"};

CPlacement3D read_placement(ByteReader &in) {
  std::array<FLOAT, 6> numbers{};
  for (FLOAT &number : numbers) number = in.f32();
  return std::bit_cast<CPlacement3D>(numbers);
}

CEntity::RenderType read_render_type(ByteReader &in) {
  const auto type = static_cast<CEntity::RenderType>(in.u8());
  const bool is_known = (type >= CEntity::RT_NONE && type <= CEntity::RT_EDITORMODEL) ||
                        type == CEntity::RT_VOID || type == CEntity::RT_FIELDBRUSH;
  if (!is_known) in.corrupt("an entity has no known render type");
  return type;
}

class Loader final : public LoadContext {
public:
  Loader(SaveReader &file, Core &core, const LoadOptions &options)
      : file_(file), core_(core), options_(options), values_(file, core, notes_), saved_program_(file),
        program_(core.registry), traits_(file, core, values_, notes_) {}

  LoadReport run() {
    for (ByteReader in = file_.chunk("CLAS"); !in.done();) read_class(in);
    read_world();
    read_properties();
    traits_.read_properties();
    read_children();
    read_timers();
    read_systems();
    traits_.read_own_data();
    read_class_data();
    for (const std::unique_ptr<System> &system : core_.systems) system->on_load(*this);
    StackLoader stacks(file_, saved_program_, patch_, core_, values_, notes_, options_, clock_);
    for (const SavedEntity &saved : entities_) {
      stacks.read(*saved.entity, *saved.type->saved_model, *saved.type->model);
      check_health(saved, stacks.had_frames());
    }
    read_queue(stacks.finish());
    stacks.enter_waits();
    values_.report_bare_flags();
    if (core_.options.precache >= PrecachePolicy::Smart) precache();
    core_.fields.world_base = world_base_;
    return notes_.finish();
  }

  const TraitType *find_trait(std::string_view saved_name) const override {
    return find_saved_trait(core_.registry, saved_name);
  }
  std::int64_t due_tick(std::int64_t saved_tick) const override { return clock_.due(saved_tick); }
  void report_loss(const std::string &subject, const std::string &predicate) override {
    notes_.add(Note::Removed, subject, predicate);
  }

private:
  struct SavedClass {
    const EntityClass *type = nullptr;
    SavedProperties list;
    const ClassModel *saved_model = nullptr;
    const ClassModel *model = nullptr;
    /// What to report of its entities' health, by whether they have no frames.
    std::array<std::string, 2> health_problems;
  };
  struct SavedEntity {
    /// Holds a destroyed entity until whatever points to it is loaded.
    CEntityPointer entity;
    const SavedClass *type;
    bool had_health = false;
  };

  const EntityClass &require_class(std::string_view name) const {
    const EntityClass *type = find_saved_class(core_.registry, name);
    if (type == nullptr)
      throw Error(formatted("the save needs the class %s, which the world does not know; add its catalog, or "
                            "put [[was(\"%s\")]] on the class that takes its place",
                            std::string(name), std::string(name)));
    return *type;
  }

  void read_class(ByteReader &in) {
    SavedClass &saved = classes_.emplace_back();
    const std::string_view class_name = file_.name(in);
    saved.type = &require_class(class_name);
    saved.saved_model = &saved_program_.class_named(class_name);
    saved.model = &program_.model_of(*saved.type);
    for (const bool has_ended : {false, true})
      saved.health_problems[has_ended ? 1 : 0] =
          patch_.check_health(*saved.saved_model, *saved.model, has_ended);
    std::vector<std::pair<std::string_view, std::string_view>> names;
    for (std::uint32_t left = in.u32(); left > 0; --left) {
      const std::string_view owner = file_.name(in);
      const std::string_view name = names.emplace_back(owner, file_.name(in)).second;
      saved.list.entries.push_back(values_.property(in, owner, name));
    }
    // A class and its base may use one name, so each looks to its own before any is taken to have moved.
    std::unordered_set<const Property *> taken;
    for (const bool has_moved : {false, true}) {
      for (std::size_t index = 0; index < names.size(); ++index) {
        const EntityClass *old_owner = find_saved_class(core_.registry, names[index].first);
        SavedProperties::Entry &entry = saved.list.entries[index];
        for (const EntityClass *owner = saved.type; owner != nullptr; owner = owner->base) {
          if (entry.property != nullptr || (owner != old_owner) != has_moved) continue;
          const Property *property = find_saved_property(owner->module, names[index].second);
          if (property == nullptr || property->transient || !taken.insert(property).second) continue;
          entry.property = property;
          entry.title = formatted("%s::%s", owner->name, property->name);
        }
      }
    }
    for (const EntityClass *owner = saved.type; owner != nullptr; owner = owner->base)
      for (const Property *array : saved.list.gather_elements(owner->module)) taken.insert(array);
    for (const EntityClass *owner = saved.type; owner != nullptr; owner = owner->base)
      for (const Property &property : owner->properties)
        if (!taken.contains(&property) && !property.transient)
          saved.list.added.push_back(
              {owner->module, &property, formatted("%s::%s", owner->name, property.name)});
  }

  void read_clock(ByteReader &in) {
    const auto rate = std::bit_cast<double>(in.u64());
    const std::uint64_t tick = in.u64();
    clock_.ratio = core_.options.ticks_per_second / rate;
    if (tick > kLastTick || !std::isnormal(clock_.ratio) || clock_.ratio < 0)
      in.corrupt("the clock is out of range");
    clock_.tick = static_cast<std::int64_t>(tick);
    core_.set_fields({.tick = clock_.now()});
    if (!clock_.is_rescaled()) return;
    const std::string change = formatted("was made at %g ticks a second, and this world runs at %g", rate,
                                         core_.options.ticks_per_second);
    if (options_.other_tick_rate == OtherTickRate::Refuse) throw Error("the save " + change);
    if (options_.other_tick_rate == OtherTickRate::RescaleUnlessOwnData && !file_.chunk("DATA").done())
      throw Error("the save " + change +
                  "; unless what Write_t has put in it counts ticks, set "
                  "LoadOptions::other_tick_rate to Rescale");
    notes_.add(Note::Converted, NoteTaker::kWholeSave,
               change + ", so the clock and the timers were rescaled");
  }

  void check_health(const SavedEntity &saved, bool had_frames) {
    const SavedClass &type = *saved.type;
    const std::string &problem = type.health_problems[had_frames ? 0 : 1];
    if (problem.empty() || is_destroyed(*saved.entity)) return;
    // Without a description of the class, only the value can tell whether it had health.
    const bool is_affected =
        type.saved_model->is_described ||
        (type.model->has_health
             ? !saved.had_health && EntityAccess::has(*saved.entity, EntityAccess::kInitialized)
             : saved.had_health);
    if (is_affected)
      notes_.add(type.model->has_health ? Note::Added : Note::Removed, type.type->name, problem);
  }

  void read_world() {
    ByteReader in = file_.chunk("WRLD");
    read_clock(in);
    const ULONG next_id = in.u32();
    const ULONG random_seed = in.u32();
    core_.fields.no_warnings = static_cast<BOOL>(in.u32());
    if (const std::string_view name = file_.name(in); !name.empty()) world_base_ = &require_class(name);
    if (!in.done()) in.corrupt("it is too long");

    // Any class will do to keep the world's hooks, which have run already, from running again.
    core_.fields.world_base = &CEntity::es_class;
    for (ByteReader list = file_.chunk("ENTS"); !list.done();) read_entity(list);
    if (next_id != 0 && !entities_.empty() && next_id <= entities_.back().entity->en_ulID)
      in.corrupt("the next id is taken");
    traits_.attach();
    // What constructors and defaults did to the world is in the save already.
    core_.fields.next_id = next_id;
    core_.fields.random_seed = random_seed;
    while (core_.queue.size() > 0) core_.queue.release(core_.queue.size());
    core_.timers.clear();
  }

  void read_entity(ByteReader &in) {
    const ULONG id = in.u32();
    if (id <= (entities_.empty() ? 0 : entities_.back().entity->en_ulID)) in.corrupt("the ids do not rise");
    const SavedClass &type = classes_[in.index(classes_.size(), "class")];
    CEntity &entity = *core_.recreate(*type.type, id);
    entities_.push_back({&entity, &type});
    if (entity.en_ulID != id || core_.fields.next_id != id + 1 || (entity.en_ulFlags & ENF_DELETED) != 0)
      throw Error(formatted("%s #%u cannot be loaded, since its constructor, defaults or class hook make or "
                            "destroy an entity",
                            type.type->name, id));

    entity.en_ulFlags = in.u32();
    if ((entity.en_ulFlags & ENF_DELETED) != 0) entity.RemReference();
    const FLOAT health = in.f32();
    entities_.back().had_health = health != 0;
    if (type.model->has_health) static_cast<CLiveEntity &>(entity).en_fHealth = health;
    entity.en_RenderType = read_render_type(in);
    const std::uint8_t parts = in.u8();
    if (parts > (kSavedInitialized | kSavedPlacement | kSavedModel))
      in.corrupt("an entity has unknown parts");
    EntityAccess::mark(entity, EntityAccess::kInitialized, (parts & kSavedInitialized) != 0);
    if ((parts & kSavedPlacement) != 0)
      EntityAccess::body(entity).placement = read_placement(in);
    else
      entity.SetPlacement({});
    if (Body::Extras *extras = EntityAccess::extras_if_any(entity)) extras->model = CModelObject();
    if ((parts & kSavedModel) == 0) return;
    values_.set_holder(entity);
    const std::string model =
        values_.assets().mended(ValueTraits<CModelObject>::name, file_.string_value(in));
    if (!ValueTraits<CModelObject>::parse(model, EntityAccess::extras(entity).model))
      throw Error(formatted("%s #%u: the model '%s' is not valid, or a file that it names cannot be loaded",
                            type.type->name, id, model));
  }

  void read_properties() {
    ByteReader in = file_.chunk("PROP");
    for (const SavedEntity &saved : entities_) {
      values_.read_properties(in, traits_.properties_of_class(*saved.entity, saved.type->list),
                              *saved.entity);
    }
    if (!in.done()) in.corrupt("it is too long");
  }

  void read_children() {
    for (ByteReader in = file_.chunk("KIDS"); !in.done();) {
      CEntity &parent = values_.entity(in);
      CEntity &child = values_.entity(in);
      child.SetParent(&parent);
      EntityAccess::extras(child).relative = read_placement(in);
    }
  }

  void read_timers() {
    for (ByteReader in = file_.chunk("TIMR"); !in.done();) {
      Strand *strand = StrandAccess::first_strand(values_.entity(in));
      const auto due = static_cast<std::int64_t>(in.u64());
      if (due <= clock_.tick) in.corrupt("a timer is due in the past");
      if (strand != nullptr) core_.timers.set(*strand, core_.fields.tick, clock_.due(due));
    }
  }

  void read_systems() {
    std::map<std::string_view, std::string_view> data;
    for (ByteReader in = file_.chunk("SYST"); !in.done();) {
      const std::string_view name = file_.name(in);
      if (!data.emplace(name, in.blob32()).second) in.corrupt("a system is there twice");
      if (core_.systems.resume(name) == nullptr)
        throw Error(formatted("the save needs the system '%s', which the world lacks; add it before loading",
                              std::string(name)));
    }
    for (const std::unique_ptr<System> &system : core_.systems) {
      CTMemoryStream stream(data[system->name()]);
      try {
        system->read(stream);
        if (stream.AtEOF() == FALSE) throw Error("some of it was left unread");
      } catch (...) {
        throw Error(formatted("the data of the system '%s' cannot be read: %s", std::string(system->name()),
                              core_.failures.current().what()));
      }
    }
  }

  void read_class_data() {
    std::unordered_map<const CEntity *, std::string_view> data;
    for (ByteReader in = file_.chunk("DATA"); !in.done();) {
      const CEntity &entity = values_.entity(in);
      data[&entity] = in.blob32();
    }
    CTMemoryStream nothing;
    for (const SavedEntity &saved : entities_) {
      CEntity &entity = *saved.entity;
      const auto found = data.find(&entity);
      std::optional<CTMemoryStream> own;
      CTMemoryStream &stream = found == data.end() ? nothing : own.emplace(found->second);
      EntityAccess::work_within(entity, [&] {
        try {
          entity.Read_t(&stream);
        } catch (const char *problem) { // NOLINT(misc-throw-by-value-catch-by-reference)
          FatalError("Read_t failed: %s", problem);
        }
      });
      if (stream.AtEOF() == FALSE)
        notes_.add(Note::Removed, formatted("%s::Read_t", entity.GetClass().name),
                   "left some of the saved data unread");
    }
  }

  /// The order is: what sets off a restart, what was saved, and what the hooks of this load have sent.
  void read_queue(const std::vector<CEntity *> &restarted) {
    EventQueue &queue = core_.queue;
    const std::size_t sent_by_hooks = queue.size();
    for (CEntity *entity : restarted) {
      // The other strands must not see it.
      if (has_tasks(*entity))
        queue.push(*entity, EInternal());
      else
        queue.push(*entity, EVoid());
    }
    for (ByteReader in = file_.chunk("EVTS"); !in.done();) read_event(in);
    for (std::size_t index = 0; index < sent_by_hooks; ++index)
      queue.push(*queue[index].receiver, *queue[index].event);
    queue.release(sent_by_hooks);
  }

  void read_event(ByteReader &in) {
    CEntity &receiver = values_.entity(in);
    const SavedType &saved = values_.type(in);
    if (saved.code != TypeCode::Event) in.corrupt("something that is no event is queued");
    const ByteReader bytes = in.part(saved.size);
    if (saved.event == nullptr) {
      notes_.add(Note::Removed, std::string(saved.name), "is gone, and was dropped from the queue");
      return;
    }
    const LooseEvent event(*saved.event);
    values_.set_holder(receiver);
    loading(receiver, [&] { values_.read_members(bytes, saved, value_type_of(*saved.event), &*event); });
    core_.queue.push(receiver, *event);
  }

  void precache() {
    const Modes::Scope precaching(core_.modes, Mode::Precaching);
    for (const SavedEntity &saved : entities_)
      if (CEntity &entity = *saved.entity; (entity.en_ulFlags & ENF_DELETED) == 0)
        EntityAccess::work_within(entity, [&] { entity.Precache(); });
  }

  SaveReader &file_;
  Core &core_;
  const LoadOptions &options_;
  NoteTaker notes_;
  ValueReader values_;
  SavedProgram saved_program_;
  CurrentProgram program_;
  Patch patch_{saved_program_, program_};
  SavedClock clock_;
  TraitLoader traits_;
  std::deque<SavedClass> classes_;
  std::vector<SavedEntity> entities_;
  const EntityClass *world_base_ = nullptr;
};

/// Frees a core whose load failed. Its entities never lived, so none gets `OnEnd`.
struct Discard {
  void operator()(Core *core) const {
    core->fields.world_base = nullptr;
    core->enter([core] {
      const std::vector<CEntity *> all = core->entities.all();
      const std::vector<CEntityPointer> held(all.begin(), all.end());
      for (CEntity *entity : all)
        if ((std::exchange(entity->en_ulFlags, ENF_DELETED) & ENF_DELETED) == 0) entity->RemReference();
    });
    core->close();
  }
};

void replace_core(World &world, Core *loaded) {
  Core &old = EntityAccess::core(world);
  Observer *observer = old.observer;
  loaded->set_observer(observer);
  if (observer != nullptr)
    for (const CEntity *entity : world.entities()) observer->on_destroy(*entity);
  // The old entities end first, while the host's `World` still leads to them.
  old.modes.enter(Mode::Replaced);
  old.close();
  EntityAccess::set_core(world, *loaded);
  if (observer == nullptr) return;
  for (const CEntity *entity : world.entities()) {
    observer->on_create(*entity);
    if (EntityAccess::has(*entity, EntityAccess::kRational))
      observer->on_transition(*entity, Transition::Start);
  }
}

} // namespace

LoadReport load_with(World &world, std::span<const std::byte> bytes, const LoadOptions &options,
                     const CodeChange *change) {
  Core &old = EntityAccess::core(world);
  old.require_host("load");
  SaveReader file(bytes, kChunks);
  std::unique_ptr<Core, Discard> core(Core::make_fresh(old, change));
  LoadReport report = core->enter([&] {
    // A system that looks classes up through the host's `World` must find the new ones.
    const auto put_back = [&old](World *lent) { EntityAccess::set_core(*lent, old); };
    const std::unique_ptr<World, decltype(put_back)> lent(&world, put_back);
    if (change != nullptr) EntityAccess::set_core(world, *core);
    return Loader(file, *core, options).run();
  });
  replace_core(world, core.release());
  EntityAccess::core(world).announce(change != nullptr ? Restoration::Reload : Restoration::Load);
  return report;
}

} // namespace detail

LoadReport load(World &world, std::span<const std::byte> bytes, const LoadOptions &options) {
  return detail::load_with(world, bytes, options, nullptr);
}

LoadReport load_file(World &world, const std::string &path, const LoadOptions &options) {
  try {
    const std::string bytes = detail::kSaveEnvelope.read_file(path);
    return load(world, std::as_bytes(std::span(bytes)), options);
  } catch (const Error &error) {
    throw Error(path + ": cannot load: " + error.what(), error.others());
  }
}

} // namespace es

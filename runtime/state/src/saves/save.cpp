#include <es/saves.h>

#include "description/walk.h"
#include "encoding/value_writer.h"
#include "saves/edition_writer.h"

#include <es/shared/files.h>

namespace es {
namespace detail {
namespace {

void write_placement(ByteWriter &out, const CPlacement3D &placement) {
  for (const FLOAT number : std::bit_cast<std::array<FLOAT, 6>>(placement)) out.f32(number);
}

class Saver : public StateVisitor {
public:
  static constexpr bool kTakesOwnData = true;

  explicit Saver(Core &core) : core_(core), values_(file_, core) {}

  std::vector<std::byte> run() {
    try {
      StateWalk(core_, *this).whole_world();
    } catch (const Unsavable &problem) {
      throw Error(formatted("cannot save %s #%u: %s", subject_->name, id_, problem.what()));
    }
    // A `Write_t` may have made an entity, which the walk has then come to as well.
    world_.set_u32(next_id_offset_, core_.fields.next_id);
    return file_.finish();
  }

  void system(const System &system, std::string_view data) {
    if (data.empty()) return;
    file_.name(systems_, system.name());
    systems_.blob32(data);
  }

  void world(const WorldFields &fields) {
    world_.u64(std::bit_cast<std::uint64_t>(core_.options.ticks_per_second));
    world_.u64(static_cast<std::uint64_t>(fields.tick));
    next_id_offset_ = world_.size();
    world_.u32(fields.next_id);
    world_.u32(fields.random_seed);
    world_.u32(static_cast<std::uint32_t>(fields.no_warnings));
    file_.name(world_, fields.world_base == nullptr ? "" : fields.world_base->name);
  }

  void begin_entity(const Layout &type, const EntityHeader &header, const Body *body) {
    subject_ = type.entity_class;
    id_ = header.id;
    frames_ = &stacks_;
    const Body::Extras *extras = body == nullptr ? nullptr : body->extras.get();
    const bool has_model = extras != nullptr && !is_blank(extras->model);
    const bool has_placement = body != nullptr && !is_origin(body->placement);
    entities_.u32(header.id);
    entities_.u32(index_of(type));
    entities_.u32(header.flags);
    entities_.f32(header.health);
    entities_.u8(header.render_type);
    entities_.u8((header.is_initialized() ? kSavedInitialized : 0) | (has_placement ? kSavedPlacement : 0) |
                 (has_model ? kSavedModel : 0));
    if (has_placement) write_placement(entities_, body->placement);
    if (has_model) file_.string_value(entities_, ValueTraits<CModelObject>::print(extras->model));
    if (extras == nullptr) return;
    for (const CEntity *child : extras->children.all()) {
      children_.u32(header.id);
      children_.u32(child->en_ulID);
      write_placement(children_, EntityAccess::extras_if_any(*child)->relative);
    }
  }

  void begin_strand(const Strand &strand) {
    if (frames_ == &stacks_) {
      if (StrandAccess::frames(strand).empty()) return;
      stacks_.u32(id_);
    }
    frames_->u32(StrandAccess::frames(strand).size());
  }

  void tasks(const CEntity &entity) {
    frames_ = &file_.chunk("STRD");
    frames_->u32(id_);
    frames_->blob32(write_tasks(entity));
  }

  void values(const Layout &layout, void *object) {
    if (layout.kind == Layout::Kind::Class) return values_.write(properties_, layout, object);
    const std::uint32_t index = index_of(layout);
    ByteWriter &out = layout.kind == Layout::Kind::Frame ? *frames_ : *traits_;
    if (layout.kind == Layout::Kind::Trait) out.u32(id_);
    out.u32(index);
    if (layout.kind == Layout::Kind::Trait)
      out.u8(std::ranges::count(
          EntityAccess::loaded_class(*static_cast<CTrait *>(object)->GetEntity()).traits(), layout.trait));
    values_.write(out, layout, object);
  }

  void trait_data(const TraitType & /*type*/, std::string_view data) { traits_->blob32(data); }

  void class_data(const CEntity & /*entity*/, std::string_view data) {
    if (data.empty()) return;
    class_data_.u32(id_);
    class_data_.blob32(data);
  }

  void timers(const TimerWheel &timers) {
    std::vector<std::pair<std::int64_t, ULONG>> all;
    timers.for_each([&](const Strand &strand, std::int64_t due) {
      all.emplace_back(due, StrandAccess::entity_of(strand).en_ulID);
    });
    // So that equal worlds give equal bytes.
    if (const auto due = &std::pair<std::int64_t, ULONG>::first; !std::ranges::is_sorted(all, {}, due))
      std::ranges::stable_sort(all, {}, due);
    for (const auto &[due, id] : all) {
      timers_.u32(id);
      timers_.u64(static_cast<std::uint64_t>(due));
    }
  }

  void event(const Layout *layout, const EventQueue::Entry &entry) {
    // A rollback has undone the receiver, and so the event will never arrive.
    if (entry.receiver->en_ulID == 0) return;
    subject_ = &entry.receiver->GetClass();
    id_ = entry.receiver->en_ulID;
    try {
      if (layout == nullptr) throw Unsavable("no .es file declares it");
      if (core_.registry.find_event(core_.registry.name_of(*layout->event)) != layout->event)
        throw Unsavable("the world does not know it and so could not load it; add its catalog");
      events_.u32(id_);
      events_.u32(values_.index_of(*layout->event));
    } catch (const Unsavable &problem) {
      throw Unsavable("the queued " + event_name(*entry.event) + ": " + problem.what());
    }
    values_.write(events_, *layout, entry.event);
  }

private:
  static constexpr std::uint32_t kUnlisted = ~std::uint32_t{0};

  /// In the table of classes, traits or states.
  std::uint32_t index_of(const Layout &layout) {
    if (layout.index >= indices_.size()) indices_.resize(layout.index + 1, kUnlisted);
    if (indices_[layout.index] == kUnlisted) [[unlikely]] {
      list(layout);
      indices_[layout.index] = counts_[static_cast<std::size_t>(layout.kind)]++;
    }
    return indices_[layout.index];
  }

  void list(const Layout &layout) {
    // A world without traits has neither of their chunks.
    ByteWriter &table = layout.state != nullptr   ? state_table_
                        : layout.trait != nullptr ? file_.chunk("TRAT")
                                                  : class_table_;
    if (layout.trait != nullptr) traits_ = &file_.chunk("TRTS");
    if (layout.trait != nullptr) edition_.add(*layout.trait);
    if (layout.entity_class != nullptr) edition_.add(*layout.entity_class);
    if (layout.state != nullptr) {
      table.u32(edition_.index_of(*layout.state->procedure));
      table.u32(layout.state->index);
      table.u32(layout.state->line);
    } else {
      file_.name(table, layout.title);
    }
    table.u32(layout.declared.slots.size());
    for (const ValueSlot *slot : layout.declared.slots) {
      if (layout.kind == Layout::Kind::Class) file_.name(table, slot->owner);
      file_.name(table, slot->name);
      try {
        table.u32(values_.index_of(*slot->type));
      } catch (const Unsavable &problem) {
        throw Unsavable(layout.describe(*slot) + ": " + problem.what());
      }
    }
  }

  Core &core_;
  SaveWriter file_;
  // In the order that they have in the file. Each points only into those before it.
  [[maybe_unused]] ByteWriter &type_table_ = file_.chunk("TYPE");
  ByteWriter &class_table_ = file_.chunk("CLAS");
  [[maybe_unused]] ByteWriter &procedure_table_ = file_.chunk("PROC");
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
  EditionWriter edition_{file_, core_.registry};
  ByteWriter *traits_ = nullptr;
  /// Where the frames of the strand being written go.
  ByteWriter *frames_ = nullptr;
  /// By `Layout::index`, and by `Layout::kind`.
  std::vector<std::uint32_t> indices_;
  std::array<std::uint32_t, 3> counts_{};
  std::size_t next_id_offset_ = 0;
  /// The entity being written.
  const EntityClass *subject_ = nullptr;
  ULONG id_ = 0;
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
    detail::replace_file(path, detail::as_text(bytes));
  } catch (const Error &error) {
    throw Error(path + ": cannot write the save: " + error.what());
  }
}

} // namespace es

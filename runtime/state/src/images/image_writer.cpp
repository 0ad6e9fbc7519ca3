#include <es/shared/image.h>

#include "description/text_form.h"
#include "description/walk.h"
#include "images/format.h"

#include <es/inspect.h>

#include <cmath>
#include <unordered_set>

namespace es::detail {

class ImageWriter : public StateVisitor, private ValueVisitor<ImageWriter> {
public:
  static constexpr bool kTakesOwnData = true;

  explicit ImageWriter(Core &core) : core_(core) {
    constexpr std::size_t kUsualRecord = 96;
    out_.reserve(core.entities.size() * kUsualRecord);
  }

  StateImage whole() {
    record(nullptr, [&] {
      walk_.before_entities();
      walk_.after_entities();
    });
    for (std::size_t index = 0; index < core_.entities.slots().size(); ++index)
      if (CEntity *entity = core_.entities.slots()[index]; entity != nullptr && !is_destroyed(*entity))
        record(entity, [&] { walk_.entity(*entity); });
    // One destroyed entity can lead to another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t index = 0; index < destroyed_.size(); ++index) {
      CEntity *entity = destroyed_[index];
      record(entity, [&] { walk_.entity(*entity); });
    }
    if (!destroyed_.empty()) sort_records();
    return std::move(image_);
  }

  StateImage networked() {
    std::vector<std::pair<const Layout *, void *>> parts;
    ValuesVisitor collector([&](const Layout &layout, void *object) {
      if (layout.kind == Layout::Kind::Class || !layout.networked.slots.empty())
        parts.emplace_back(&layout, object);
    });
    for (CEntity *entity : core_.entities.alive()) {
      parts.clear();
      StateWalk(core_, collector).properties(*entity);
      if (parts.size() == 1 && parts.front().first->networked.slots.empty()) continue;
      record(entity, [&] {
        placement(entity->GetPlacement());
        for (const auto &[layout, object] : parts) write_values(*layout, layout->networked, object);
      });
    }
    return std::move(image_);
  }

  void system(const System &system, std::string_view data) {
    own_data("system " + std::string(system.name()), data);
  }

  void world(const WorldFields &fields) {
    text_field("ticks a second", number_text(core_.options.ticks_per_second));
    text_field("tick", number_text(fields.tick));
    text_field("next id", number_text(fields.next_id));
    text_field("random seed", number_text(fields.random_seed));
    text_field("con_bNoWarnings", number_text(fields.no_warnings));
    if (fields.world_base != nullptr) text_field("world hooks", fields.world_base->name);
  }

  void event(const Layout *layout, const EventQueue::Entry &entry) {
    // A rollback has undone the receiver, and so the event will never arrive.
    if (entry.receiver->en_ulID == 0) return;
    try {
      if (layout == nullptr) throw Unsavable(kOpaqueValue);
      values(*layout, entry.event);
    } catch (const Unsavable &problem) {
      throw Unsavable(formatted("queue[%zu]: %s", event_count_, problem.what()));
    }
    ++event_count_;
    item(Item::Receiver);
    entity_id(entry.receiver);
  }

  void begin_entity(const Layout &type, const EntityHeader &header, const Body *body) {
    item(Item::Header);
    out_.varint(header.flags);
    out_.u8(header.render_type);
    out_.u8(header.is_initialized() ? 1 : 0);
    if (type.is_live) {
      item(Item::Health);
      floats(&header.health, sizeof header.health);
    }
    if (body != nullptr) placement(body->placement);
    if (body != nullptr && body->extras != nullptr) extras(*body->extras);
  }

  void values(const Layout &layout, void *object) { write_values(layout, layout.by_name, object); }

  void trait_data(const TraitType &type, std::string_view data) {
    if (!data.empty()) own_data(formatted("data of %s::Write_t", type.name), data);
  }

  void end_strand(const Strand &strand) {
    const std::optional<std::int64_t> due = TimerWheel::due_tick(strand);
    if (!due) return;
    // The timer of a destroyed entity wakes nothing, so its place in the order is no state.
    const Strand *before = is_destroyed(*subject_) ? nullptr : core_.timers.set_before(strand);
    while (before != nullptr && is_destroyed(StrandAccess::entity_of(*before)))
      before = core_.timers.set_before(*before);
    item(Item::Timer);
    out_.varint(static_cast<std::uint64_t>(*due));
    out_.varint(before == nullptr ? 0 : StrandAccess::entity_of(*before).en_ulID);
  }

  void tasks(const CEntity &entity) { own_data("strands", write_tasks(entity)); }

  void class_data(const CEntity & /*entity*/, std::string_view data) { own_data("data of Write_t", data); }

private:
  friend ValueVisitor;

  /// Null stands for the world.
  template <class Write> void record(CEntity *entity, const Write &write) {
    subject_ = entity;
    out_.u32(entity == nullptr ? 0 : entity->en_ulID);
    out_.u32(0);
    const std::size_t start = out_.size();
    try {
      write();
    } catch (const Unsavable &problem) {
      throw Error(formatted("cannot check %s: %s", entity == nullptr ? "the world" : title_of(*entity),
                            problem.what()));
    }
    out_.set_u32(start - 4, out_.size() - start);
  }

  void sort_records() {
    std::vector<ImageRecord> records;
    for (ByteReader in(out_.bytes()); !in.done();) records.emplace_back(in);
    std::ranges::stable_sort(records, {}, &ImageRecord::id);
    ByteWriter sorted;
    for (const ImageRecord &next : records) {
      sorted.u32(next.id);
      sorted.blob32(next.bytes);
    }
    out_ = std::move(sorted);
  }

  void item(Item kind) { out_.u8(static_cast<std::uint8_t>(kind)); }

  template <class T> static std::string number_text(T number) {
    TextForm form;
    form.number(number);
    return form.text;
  }

  void text_field(std::string_view name, std::string_view value) {
    item(Item::Text);
    out_.blob(name);
    out_.blob(value);
  }

  void own_data(std::string_view name, std::string_view data) {
    if (!data.empty()) text_field(name, formatted("%zu bytes with the CRC %08x", data.size(), crc32(data)));
  }

  void placement(const CPlacement3D &where) {
    if (is_origin(where)) return;
    item(Item::Placement);
    floats(&where, sizeof where);
  }

  void extras(const Body::Extras &given) {
    if (!is_blank(given.model)) text_field("model", ValueTraits<CModelObject>::print(given.model));
    if (given.parent != nullptr) {
      item(Item::Parent);
      entity_id(given.parent);
      floats(&given.relative, sizeof given.relative);
    }
    if (given.children.empty()) return;
    item(Item::Children);
    out_.varint(given.children.all().size());
    for (CEntity *child : given.children.all()) entity_id(child);
  }

  void write_values(const Layout &layout, const Plan &plan, void *object) {
    if (layout.index >= is_described_.size() || is_described_[layout.index] == 0) [[unlikely]]
      describe(layout, plan);
    item(Item::Values);
    out_.u64(plan.shape_key);
    for (const Step &step : plan.steps) {
      try {
        switch (step.kind) {
        case Step::Kind::Floats: floats(step.in(object), step.size); break;
        case Step::Kind::Index: out_.signed_varint(load_as<INDEX>(step.in(object))); break;
        default: visit(*step.type, step.in(object));
        }
      } catch (const Unsavable &problem) {
        if (layout.kind == Layout::Kind::Event) throw;
        throw Unsavable(plan.slots[step.slot]->field_name + ": " + problem.what());
      }
    }
  }

  void describe(const Layout &layout, const Plan &plan) {
    if (plan.shape == nullptr) describe_shape(layout, plan);
    image_.shapes_.emplace(plan.shape_key, plan.shape);
    is_described_.resize(std::max(is_described_.size(), layout.index + 1));
    is_described_[layout.index] = 1;
  }

  /// The sign and the payload of a NaN depend on the order in which a compiler puts operands.
  void floats(const void *first, std::size_t size) {
    char *to = out_.room(size);
    for (std::size_t offset = 0; offset < size; offset += sizeof(float)) {
      const auto bits = load_as<std::uint32_t>(static_cast<const char *>(first) + offset);
      store_number(to + offset, (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC00000 : bits, sizeof(float));
    }
  }

  void entity_id(CEntity *entity) {
    const ULONG id = id_in(core_, entity);
    if (id != 0 && is_destroyed(*entity) && seen_destroyed_.insert(entity).second)
      destroyed_.emplace_back(entity);
    out_.varint(id);
  }

  void integer(const ValueType &type, void *value) {
    const std::int64_t number = read_integer(type, value);
    if (type.enum_type != nullptr) {
      TextForm name;
      name.enumerator(number, type.enum_type->values);
      out_.blob(name.text);
    } else if (type.kind == ValueType::Kind::Bool || type.kind == ValueType::Kind::Unsigned) {
      out_.varint(static_cast<std::uint64_t>(number));
    } else {
      out_.signed_varint(number);
    }
  }
  void real(const ValueType &type, void *value) {
    if (type.size == sizeof(float))
      floats(value, sizeof(float));
    else if (type.size == sizeof(double))
      out_.u64(std::isnan(load_as<double>(value)) ? 0x7FF8000000000000 : load_as<std::uint64_t>(value));
    else
      out_.blob(std::isnan(load_as<long double>(value)) ? "nan" : print_value(type, value));
  }
  void string(const ValueType &type, void *value) { out_.blob(read_string(type, value)); }
  void reference(const CEntityPointer &pointer) { entity_id(pointer); }
  void sequence(const ValueType &type, void *value) {
    const Counted nested(depth_);
    check_sequence(length_of(type, value), depth_);
    out_.varint(length_of(type, value));
    array(type, value);
  }
  void text(const ValueType &type, void *value) { out_.blob(type.print(value)); }
  [[noreturn]] static void opaque(const ValueType & /*type*/, void * /*value*/) {
    throw Unsavable(kOpaqueValue);
  }

  Core &core_;
  StateWalk<ImageWriter> walk_{core_, *this};
  StateImage image_;
  ByteWriter &out_ = image_.records_;
  CEntity *subject_ = nullptr;
  std::size_t event_count_ = 0;
  int depth_ = 0;
  /// By `Layout::index`.
  std::vector<std::uint8_t> is_described_;
  /// Those that the state leads to.
  std::vector<CEntityPointer> destroyed_;
  std::unordered_set<const CEntity *> seen_destroyed_;
};

StateImage StateImage::of(World &world) {
  Core &core = EntityAccess::core(world);
  core.require_host("check the state");
  return core.enter([&] { return ImageWriter(core).whole(); });
}

StateImage StateImage::networked_part_of(World &world) {
  Core &core = EntityAccess::core(world);
  return core.enter([&] { return ImageWriter(core).networked(); });
}

} // namespace es::detail

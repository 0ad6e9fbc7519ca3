#include "networked_state.h"

#include <es/shared/rollback.h>
#include <es/shared/value_text.h>

#include <es/properties.h>
#include <es/traits.h>

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>
#include <utility>

namespace es::sync {

using namespace detail;
using es::detail::formatted;

namespace detail {

/// What an update says of one entity, once that is checked.
struct Arrival {
  ULONG id = 0;
  const EntityClass *type = nullptr;
  std::vector<const TraitType *> traits;
  CPlacement3D placement;
  std::vector<std::pair<const Property *, std::string_view>> values;
};

/// One real number on its way.
struct Blend {
  void *address = nullptr;
  bool is_double = false;
  bool is_angle = false;
  double from = 0;
  double to = 0;

  double get() const {
    return is_double ? *static_cast<const double *>(address) : *static_cast<const float *>(address);
  }

  void set(FLOAT ratio) const {
    const double way = is_angle ? NormalizeAngle(static_cast<ANGLE>(to - from)) : to - from;
    const double value = ratio == 1 || !std::isfinite(way) ? to : from + way * ratio;
    if (is_double)
      *static_cast<double *>(address) = value;
    else
      *static_cast<float *>(address) = static_cast<float>(value);
  }
};

} // namespace detail

namespace {

using Kind = ValueType::Kind;

/// Whether the numbers of a type mean nothing one by one.
bool is_rigid(const ValueType &type) {
  constexpr const ValueType *kRigid[]{&value_type<FLOATplane3D>,  &value_type<DOUBLEplane3D>,
                                      &value_type<FLOATquat3D>,   &value_type<DOUBLEquat3D>,
                                      &value_type<FLOATmatrix3D>, &value_type<DOUBLEmatrix3D>};
  return std::ranges::any_of(kRigid, [&](const ValueType *rigid) { return type.is(*rigid); });
}

/// Appends one for each number of a value that can be blended number by number, starting from where it is.
/// The elements of a container may move or go, so they are not among these.
void add_blends(const ValueType &type, void *address, bool is_angle, std::vector<Blend> &blends) {
  if (type.kind == Kind::Real && type.size <= sizeof(double)) {
    Blend &blend = blends.emplace_back(Blend{address, type.size == sizeof(double), is_angle});
    blend.from = blend.get();
  } else if (type.kind == Kind::Array && !is_rigid(type)) {
    for (std::size_t index = 0; index < type.element_count(); ++index)
      add_blends(*type.element, static_cast<char *>(address) + index * type.element->size,
                 is_angle || (type.is(value_type<CPlacement3D>) && index >= 3), blends);
  } else if (type.kind == Kind::Struct) {
    for (const Field &member : type.fields) add_blends(*member.type, member.address(address), false, blends);
  }
}

/// Whether a field of an image is that of a networked property.
bool is_field_of(const Property &property, const char *owner, std::string_view name) {
  if (!property.networked) return false;
  if (property.trait != nullptr) return name == formatted("%s.%s", owner, property.name);
  return name == property.name || name == formatted("%s::%s", owner, property.name);
}

const Property *find_networked(const Arrival &arrival, std::string_view name) {
  for (const EntityClass *owner = arrival.type; owner != nullptr; owner = owner->base)
    for (const Property &property : owner->properties)
      if (is_field_of(property, owner->name, name)) return &property;
  for (const TraitType *trait : arrival.traits)
    for (const Property &property : trait->properties)
      if (is_field_of(property, trait->name, name)) return &property;
  return nullptr;
}

} // namespace

class Mirror::Impl {
public:
  explicit Impl(World &world) : world_(world) {}

  bool apply(std::span<const std::byte> update) {
    const Envelope::Contents contents = kUpdateEnvelope.open(update);
    if (contents.version != kUpdateEnvelope.version) throw Error("the update is from an older program");
    ByteReader in(contents.body);
    Past state;
    StateImage image;
    std::vector<StateField> fields;
    try {
      const std::int64_t base_tick = in.tick() - 1;
      const std::uint64_t base_hash = in.u64();
      state.tick = in.tick() - 1;
      state.hash = in.u64();
      state.stamp = in.varint();
      if (!states_.empty() && state.stamp < states_.back().stamp) return false;
      image = base_tick < 0 ? StateImage().with_changes(in.rest()) : changed(base_tick, base_hash, in.rest());
      if (image.hash() != state.hash) throw Malformed("its changes do not give its checksum");
      fields = image.fields();
    } catch (const Malformed &problem) {
      kUpdateEnvelope.corrupt(problem.what());
    }
    take(check(fields));
    if (!states_.empty()) states_.back().changes_from_next = newest_.changes_since(image);
    newest_ = std::move(image);
    states_.push_back(std::move(state));
    if (states_.size() > kKeptStates) states_.pop_front();
    return true;
  }

  void interpolate(FLOAT ratio) {
    ratio = ratio >= 0 ? Min(ratio, 1.0F) : 0;
    for (const Blend &blend : blends_) blend.set(ratio);
    for (const auto &[id, copy] : copies_) {
      CPlacement3D placement = copy.to;
      if (ratio != 1) placement.Lerp(copy.from, copy.to, ratio);
      copy.entity->SetPlacement(placement);
    }
  }

  std::int64_t tick() const { return states_.empty() ? -1 : states_.back().tick; }

  CEntity *find(ULONG id) const {
    const auto found = copies_.find(id);
    return found == copies_.end() ? nullptr : found->second.entity.ep_pen;
  }

private:
  struct Copy {
    CEntityPointer entity;
    CPlacement3D from;
    CPlacement3D to;
    /// The traits that the last update gave it. The mirror's host may have added others.
    std::vector<const TraitType *> received{};
  };

  /// A state that an update may start from. Only the newest is held whole.
  struct Past {
    std::int64_t tick = 0;
    std::uint64_t hash = 0;
    std::uint64_t stamp = 0;
    std::string changes_from_next;
  };

  StateImage changed(std::int64_t at, std::uint64_t hash, std::string_view changes) const {
    StateImage older;
    const StateImage *base = &newest_;
    for (auto state = states_.rbegin(); state != states_.rend(); ++state) {
      if (state != states_.rbegin()) base = &(older = base->with_changes(state->changes_from_next));
      if (state->tick == at && state->hash == hash) return base->with_changes(changes);
    }
    throw Error("the update has the changes since tick " + std::to_string(at) +
                ", which this mirror does not have; send it a whole one");
  }

  [[noreturn]] static void refuse(const StateField &field, const std::string &cause) {
    throw Error(formatted("the update does not fit: for entity #%u, %s", field.entity, printable(cause)));
  }

  std::vector<Arrival> check(std::span<const StateField> fields) const {
    std::vector<Arrival> arrivals;
    while (!fields.empty()) {
      const StateField &first = fields.front();
      const auto count =
          std::ranges::upper_bound(fields, first.entity, {}, &StateField::entity) - fields.begin();
      const std::span<const StateField> own = std::exchange(fields, fields.subspan(count)).first(count);
      const EntityClass *type = world_.find_class(first.owner);
      if (type == nullptr || type->is_abstract()) refuse(first, "the world knows no class " + first.owner);
      Arrival &arrival = arrivals.emplace_back(Arrival{first.entity, type, traits_of(*type), {}, {}});
      for (const StateField &field : own)
        if (field.name == "list of traits") check_traits(field, arrival);
      for (const StateField &field : own) {
        if (field.name == "placement") {
          if (!es::detail::parse_numbers(value_type<CPlacement3D>, field.value, &arrival.placement) ||
              !es::detail::is_finite(arrival.placement))
            refuse(field, "the placement is malformed");
        } else if (field.name != "class" && field.name != "list of traits") {
          check_property(field, arrival);
        }
      }
    }
    return arrivals;
  }

  void check_traits(const StateField &field, Arrival &arrival) const {
    for (std::string_view rest = field.value; !rest.empty();) {
      const std::string name(es::detail::take_word(rest));
      const TraitType *trait = world_.find_trait(name);
      if (trait == nullptr) refuse(field, "the world knows no trait " + name);
      include_trait(arrival.traits, *trait);
    }
  }

  void check_property(const StateField &field, Arrival &arrival) const {
    const Property *property = find_networked(arrival, field.name);
    if (property == nullptr) refuse(field, field.name + " is no networked property of " + arrival.type->name);
    bool fits = false;
    world_.enter([&] {
      fits =
          es::detail::parse_value(*property->value_type, field.value, nullptr, [](ULONG) { return nullptr; });
    });
    if (!fits) refuse(field, field.name + " cannot be " + field.value);
    arrival.values.emplace_back(property, field.value);
  }

  void take(const std::vector<Arrival> &arrivals) {
    interpolate(1);
    blends_.clear();
    std::map<ULONG, Copy> before = std::exchange(copies_, {});
    std::vector<bool> is_new;
    for (const Arrival &arrival : arrivals) {
      const auto old = before.find(arrival.id);
      is_new.push_back(old == before.end() || &old->second.entity->GetClass() != arrival.type ||
                       (old->second.entity->GetFlags() & ENF_DELETED) != 0);
      Copy &copy = copies_[arrival.id];
      if (is_new.back()) {
        copy = {world_.create(*arrival.type), arrival.placement, arrival.placement};
      } else {
        copy = {old->second.entity, old->second.to, arrival.placement, std::move(old->second.received)};
        before.erase(old);
      }
      copy.entity->SetPlacement(arrival.placement);
      // Last first, so that none is still required by another.
      const std::vector<const TraitType *> had = traits_of(*copy.entity);
      for (const TraitType *trait : std::views::reverse(had))
        if (std::ranges::count(arrival.traits, trait) == 0 && std::ranges::count(copy.received, trait) != 0)
          es::detail::remove_trait(*copy.entity, *trait);
      for (const TraitType *trait : arrival.traits) add_trait(*copy.entity, *trait);
      copy.received = arrival.traits;
    }
    for (std::size_t index = 0; index < arrivals.size(); ++index)
      for (const auto &[property, text] : arrivals[index].values)
        set_value(*find(arrivals[index].id), *property, text, !is_new[index]);
    for (Blend &blend : blends_) blend.to = blend.get();
    for (const auto &[id, gone] : before) gone.entity->Destroy();
  }

  void set_value(CEntity &entity, const Property &property, std::string_view text, bool blends) {
    void *address = property.address(entity);
    const bool is_angle = property.type == PropertyType::Angle || property.type == PropertyType::Angles;
    if (blends && property.type != PropertyType::Time)
      add_blends(*property.value_type, address, is_angle, blends_);
    const auto change = [&] {
      es::detail::parse_value(*property.value_type, text, address, [&](ULONG id) { return find(id); });
    };
    es::detail::edit(entity, change);
  }

  World &world_;
  std::deque<Past> states_;
  StateImage newest_;
  /// By the sender's ids.
  std::map<ULONG, Copy> copies_;
  std::vector<Blend> blends_;
};

Mirror::Mirror(World &world) : impl_(std::make_unique<Impl>(world)) {}

Mirror::~Mirror() = default;

bool Mirror::apply(std::span<const std::byte> update) { return impl_->apply(update); }

void Mirror::interpolate(FLOAT ratio) { impl_->interpolate(ratio); }

std::int64_t Mirror::tick() const { return impl_->tick(); }

CEntity *Mirror::find(ULONG id) const { return impl_->find(id); }

} // namespace es::sync

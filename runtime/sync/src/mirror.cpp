#include "networked_state.h"

#include "values.h"

#include <es/properties.h>
#include <es/traits.h>

#include <algorithm>
#include <deque>
#include <map>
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

/// Appends one for each number of a value that can be blended number by number, starting from where it is.
void add_blends(const Property &property, void *address, std::vector<Blend> &blends) {
  using enum PropertyType;
  const ValueType &whole = *property.value_type;
  const ValueType &number = whole.kind == Kind::Array ? *whole.element : whole;
  constexpr PropertyType kRigid[]{Plane,  DoublePlane,  Quaternion, DoubleQuaternion,
                                  Matrix, DoubleMatrix, Time};
  if (number.kind != Kind::Real || number.size > sizeof(double) ||
      std::ranges::count(kRigid, property.type) != 0)
    return;
  for (std::size_t index = 0; index < whole.size / number.size; ++index) {
    Blend &blend = blends.emplace_back();
    blend.address = static_cast<char *>(address) + index * number.size;
    blend.is_double = number.size == sizeof(double);
    blend.is_angle =
        property.type == Angle || property.type == Angles || (property.type == Placement && index >= 3);
    blend.from = blend.get();
  }
}

bool parse_id(std::string_view text, ULONG &id) {
  return text == "null" ||
         (text.starts_with('#') && es::detail::parse_numbers(value_type<ULONG>, text.substr(1), &id));
}

} // namespace

class Mirror::Impl {
public:
  explicit Impl(World &world) : world_(world) {}

  bool apply(std::span<const std::byte> update) {
    Reader in(kUpdateEnvelope.open(update));
    auto state = std::make_shared<NetworkedState::Data>();
    try {
      const std::int64_t base_tick = in.tick() - 1;
      const std::uint32_t base_checksum = in.u32();
      state->tick = in.tick() - 1;
      state->checksum = in.u32();
      state->stamp = in.varint();
      if (!states_.empty() && state->stamp < states_.back()->stamp) return false;
      const bool is_whole = base_tick < 0;
      state->fields = apply_changes(is_whole ? Fields() : base(base_tick, base_checksum), in.rest());
      if (checksum_of(state->fields) != state->checksum)
        throw Malformed("its changes do not give its checksum");
    } catch (const Malformed &problem) {
      kUpdateEnvelope.corrupt(problem.what());
    }
    take(check(state->fields));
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

  std::int64_t tick() const { return states_.empty() ? -1 : states_.back()->tick; }

  CEntity *find(ULONG id) const {
    const auto found = copies_.find(id);
    return found == copies_.end() ? nullptr : found->second.entity.ep_pen;
  }

private:
  struct Copy {
    CEntityPointer entity;
    CPlacement3D from;
    CPlacement3D to;
  };

  const Fields &base(std::int64_t at, std::uint32_t checksum) const {
    for (const auto &state : states_)
      if (state->tick == at && state->checksum == checksum) return state->fields;
    throw Error("the update has the changes since tick " + std::to_string(at) +
                ", which this mirror does not have; send it a whole one");
  }

  [[noreturn]] static void refuse(const StateField &field, const std::string &cause) {
    throw Error(formatted("the update does not fit: for entity #%u, %s", field.entity, printable(cause)));
  }

  std::vector<Arrival> check(const Fields &fields) const {
    std::vector<Arrival> arrivals;
    for (const StateField &field : fields) {
      if (arrivals.empty() || arrivals.back().id != field.entity) {
        if (field.name != kClassField || (!arrivals.empty() && arrivals.back().id > field.entity))
          kUpdateEnvelope.corrupt("its fields are out of order");
        const EntityClass *type = world_.find_class(field.value);
        if (type == nullptr || type->is_abstract()) refuse(field, "the world knows no class " + field.value);
        arrivals.push_back({field.entity, type, traits_of(*type), {}, {}});
      } else if (field.name == kPlacementField) {
        if (!es::detail::parse_numbers(value_type<CPlacement3D>, field.value, &arrivals.back().placement))
          refuse(field, "the placement is malformed");
      } else if (field.name == kTraitsField) {
        check_traits(field, arrivals.back());
      } else {
        check_property(field, arrivals.back());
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
    std::vector<const Property *> all = properties(*arrival.type);
    for (const TraitType *trait : arrival.traits)
      for (const Property &property : trait->properties) all.push_back(&property);
    const auto found = std::ranges::find_if(all, [&](const Property *property) {
      return property->networked && field_name(*property) == field.name;
    });
    const std::string name = field.name.substr(field.name.find(':') + 1);
    if (found == all.end()) refuse(field, name + " is no networked property of " + arrival.type->name);
    ULONG id = 0;
    // An enum may hold a number that it has no name for, which a person would not be allowed to type.
    std::int64_t number = 0;
    const Kind kind = (*found)->value_type->kind;
    if (kind == Kind::EntityPointer
            ? !parse_id(field.value, id)
            : !check_text(world_.script_world(), **found, field.value).empty() &&
                  !(kind == Kind::Enum &&
                    es::detail::parse_numbers(*(*found)->value_type, field.value, &number)))
      refuse(field, name + " cannot be " + field.value);
    arrival.values.emplace_back(*found, field.value);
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
        copy = {old->second.entity, old->second.to, arrival.placement};
        before.erase(old);
      }
      copy.entity->SetPlacement(arrival.placement);
      for (const TraitType *trait : arrival.traits) add_trait(*copy.entity, *trait);
    }
    for (std::size_t index = 0; index < arrivals.size(); ++index)
      for (const auto &[property, text] : arrivals[index].values)
        set_value(*find(arrivals[index].id), *property, text, !is_new[index]);
    for (Blend &blend : blends_) blend.to = blend.get();
    for (const auto &[id, gone] : before) gone.entity->Destroy();
  }

  void set_value(CEntity &entity, const Property &property, std::string_view text, bool blends) {
    void *address = property.address(entity);
    if (blends) add_blends(property, address, blends_);
    if (ULONG id = 0; property.value_type->kind == Kind::EntityPointer && parse_id(text, id))
      set(entity, property, CEntityPointer(find(id)));
    else if (property.value_type->kind != Kind::Enum ||
             !es::detail::parse_numbers(*property.value_type, text, address))
      set_text(entity, property, text);
  }

  World &world_;
  std::deque<std::shared_ptr<const NetworkedState::Data>> states_;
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

#include "networked_state.h"

#include "saves/container.h"
#include "values.h"

#include <es/properties.h>
#include <es/traits.h>

#include <algorithm>
#include <chrono>

namespace es::sync {

using namespace detail;

std::string detail::field_name(const Property &property) {
  return property.trait == nullptr ? std::to_string(property.id >> 8) + ":" + property.name
                                   : std::string(property.trait->name) + "." + property.name;
}

std::uint32_t detail::checksum_of(const Fields &fields) {
  return es::detail::crc32(write_changes({}, fields));
}

NetworkedState::NetworkedState() : data_(std::make_shared<Data>(Data{-1, {}, checksum_of({})})) {}

NetworkedState::NetworkedState(World &world) {
  const std::chrono::nanoseconds clock = std::chrono::steady_clock::now().time_since_epoch();
  Data data{world.now(), {}, 0, static_cast<std::uint64_t>(clock.count())};
  for (const CEntity *entity : world.entities()) {
    const std::size_t first = data.fields.size();
    const auto add = [&](std::string_view name, std::string value) {
      data.fields.push_back({entity->en_ulID, {}, std::string(name), std::move(value)});
    };
    for (const Property *property : properties(*entity))
      if (property->networked) add(field_name(*property), get_text(*entity, *property));
    if (data.fields.size() == first) continue;
    add(kClassField, entity->GetClass().name);
    add(kPlacementField, es::detail::print_value(value_type<CPlacement3D>, &entity->GetPlacement()));
    std::string traits;
    for (const TraitType *trait : traits_of(*entity))
      if (std::ranges::any_of(trait->properties, &Property::networked))
        traits += (traits.empty() ? "" : " ") + std::string(trait->name);
    if (!traits.empty()) add(kTraitsField, traits);
    std::ranges::sort(std::span(data.fields).subspan(first), {}, &StateField::name);
  }
  data.checksum = checksum_of(data.fields);
  data_ = std::make_shared<Data>(std::move(data));
}

std::int64_t NetworkedState::tick() const { return data_->tick; }

std::vector<std::byte> NetworkedState::changes_since(const NetworkedState &earlier) const {
  Writer out;
  out.varint(earlier.tick() + 1);
  out.u32(earlier.data_->checksum);
  out.varint(tick() + 1);
  out.u32(data_->checksum);
  out.varint(data_->stamp);
  out.raw(write_changes(earlier.data_->fields, data_->fields));
  return kUpdateEnvelope.seal(out.bytes());
}

} // namespace es::sync

#include <es/checksum.h>

#include <es/shared/image.h>

#include <algorithm>

namespace es {
namespace {

using Fields = std::span<const StateField>;

std::optional<StateDifference> compare(Fields expected, Fields actual) {
  const auto [left, right] = std::ranges::mismatch(expected, actual);
  if (left == expected.end() && right == actual.end()) return std::nullopt;
  const auto key = [](const StateField &field) { return std::tie(field.entity, field.name); };
  const bool is_expected = left != expected.end() && (right == actual.end() || key(*left) <= key(*right));
  const ULONG entity = is_expected ? left->entity : right->entity;

  const auto difference = [&](const std::string &name) {
    StateDifference result{entity, "", name, std::nullopt, std::nullopt};
    for (const auto &[fields, value] : {std::pair(actual, &result.actual), {expected, &result.expected}})
      for (const StateField &field : std::ranges::equal_range(fields, entity, {}, &StateField::entity))
        if (field.name == name) {
          *value = field.value;
          result.owner = field.owner;
        }
    return result;
  };
  // If the entity is missing or of another class, that explains whatever else differs.
  if (StateDifference type = difference("class"); type.expected != type.actual) return type;
  return difference(is_expected ? left->name : right->name);
}

std::size_t count_world_fields(Fields fields) {
  return std::ranges::upper_bound(fields, ULONG{0}, {}, &StateField::entity) - fields.begin();
}

} // namespace

std::vector<StateField> state_fields(World &world) { return detail::StateImage::of(world).fields(); }

std::uint64_t state_hash(World &world) { return detail::StateImage::of(world).hash(); }

std::uint32_t checksum(Fields fields) {
  detail::ByteWriter bytes;
  for (const StateField &field : fields) {
    bytes.u32(field.entity);
    bytes.blob32(field.name);
    bytes.blob32(field.value);
  }
  return detail::crc32(bytes.bytes());
}

std::uint32_t checksum(World &world) { return checksum(state_fields(world)); }

std::string StateDifference::message() const {
  const std::string subject = entity == 0 ? "the world" : detail::formatted("%s #%u", owner, entity);
  if (name == "class" && !actual) return subject + " is missing";
  if (name == "class" && !expected) return subject + " should not exist";
  return subject + ": " + name + " is " + actual.value_or("absent") + ", and should be " +
         expected.value_or("absent");
}

std::optional<StateDifference> first_difference(Fields expected, Fields actual) {
  const std::size_t in_expected = count_world_fields(expected);
  const std::size_t in_actual = count_world_fields(actual);
  if (auto difference = compare(expected.subspan(in_expected), actual.subspan(in_actual))) return difference;
  return compare(expected.first(in_expected), actual.first(in_actual));
}

} // namespace es

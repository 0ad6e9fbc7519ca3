#include "text_checks.h"

#include "bytes.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace es::sync::detail {
namespace {

enum Edit : std::uint8_t { kRemove, kChange, kInsert };

auto key(const StateField &field) { return std::tie(field.entity, field.name); }

void read_new_value(ByteReader &in, std::string &value) {
  const std::size_t head = in.at_most(value.size(), "the kept start of a value");
  const std::size_t tail = in.at_most(value.size() - head, "the kept end of a value");
  value.replace(head, value.size() - head - tail, in.blob());
}

} // namespace

Fields apply_changes(Fields before, std::string_view changes) {
  Fields after;
  after.reserve(before.size());
  std::span<StateField> rest = before;
  const auto take = [&](std::uint64_t count) {
    if (count > rest.size()) throw Malformed("a check edits a field that is not there");
    return std::exchange(rest, rest.subspan(count)).first(count);
  };
  const auto keep = [&](std::uint64_t count) { std::ranges::move(take(count), std::back_inserter(after)); };
  for (ByteReader in(changes); !in.done();) {
    const std::uint64_t head = in.varint();
    keep(head >> 2);
    switch (head & 3) {
    case kRemove: take(1); break;
    case kChange:
      keep(1);
      read_new_value(in, after.back().value);
      break;
    case kInsert: {
      StateField &field = after.emplace_back();
      field.entity = static_cast<ULONG>(in.at_most(~ULONG{0}, "an entity's id"));
      field.name = in.blob();
      field.value = in.blob();
      break;
    }
    default: throw Malformed("a check has an edit of no known kind");
    }
  }
  keep(rest.size());
  return after;
}

std::optional<StateDifference> find_difference(const Fields &expected, Fields actual) {
  if (!std::ranges::is_sorted(expected, {}, key)) throw Malformed("the fields of a check are out of order");
  for (StateField &field : actual) field.owner.clear();
  std::optional<StateDifference> difference = first_difference(expected, actual);
  if (!difference) return difference;
  for (const Fields *fields : {&std::as_const(actual), &expected})
    for (const StateField &field : *fields)
      if (field.entity == difference->entity && field.name == "class") difference->owner = field.value;
  return difference;
}

} // namespace es::sync::detail

// Working on values through their `ValueType`.
#pragma once

#include <es/entity.h>

#include <string>
#include <string_view>
#include <vector>

namespace es::detail {

/// Calls `visit` with each `CEntityPointer` in a value, inside arrays and events too.
template <class Visit> void for_each_pointer(const ValueType &type, void *value, const Visit &visit) {
  if (type.kind == ValueType::Kind::EntityPointer) {
    visit(*static_cast<CEntityPointer *>(value));
  } else if (type.kind == ValueType::Kind::Event) {
    for (const Field &field : type.event_type->fields)
      for_each_pointer(*field.type, field.address(value), visit);
  } else if (type.kind == ValueType::Kind::Array && type.element->kind >= ValueType::Kind::EntityPointer) {
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      for_each_pointer(*type.element, static_cast<char *>(value) + offset, visit);
  }
}

/// Calls `visit` with each property of a class and of its bases.
template <class Visit> void for_each_property(const EntityClass &type, const Visit &visit) {
  for (const EntityClass *owner = &type; owner != nullptr; owner = owner->base)
    for (const Property &property : owner->properties) visit(property);
}

/// A new event of a type that is known only at run time.
class LooseEvent {
public:
  explicit LooseEvent(const EventType &type)
      : memory_(type.detail.size / sizeof(std::max_align_t) + 1),
        event_(type.detail.construct(memory_.data())) {}
  LooseEvent(const LooseEvent &) = delete;
  LooseEvent &operator=(const LooseEvent &) = delete;
  ~LooseEvent() { event_->~CEntityEvent(); }

  CEntityEvent &operator*() const { return *event_; }

private:
  std::vector<std::max_align_t> memory_;
  CEntityEvent *event_;
};

/// A `Bool`, `Signed`, `Unsigned` or `Enum` value. A `U64` above the signed range comes back negative.
std::int64_t read_integer(const ValueType &type, const void *value);
/// Cuts the number to the type's size.
void write_integer(const ValueType &type, void *value, std::int64_t number);

/// In double quotes, with a backslash before each quote and backslash.
std::string quoted(std::string_view text);
/// Takes what `quoted` wrote off the front of `text`. Returns false if that is not there.
bool take_quoted(std::string_view &text, std::string &result);
/// Takes the next run of characters without a space off the front of `text`.
std::string_view take_word(std::string_view &text);

/// The text of any value. Strings are quoted.
std::string print_value(const ValueType &type, const void *value);

/// Reads a number or an array of numbers, and returns whether all of `text` was that. On failure the value
/// may be partly changed.
bool parse_numbers(const ValueType &type, std::string_view text, void *value);

} // namespace es::detail

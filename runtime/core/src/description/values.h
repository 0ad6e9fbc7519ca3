// The one way to take a value apart, through its `ValueType`.
#pragma once

#include <es/entity.h>

#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace es::detail {

/// Says what is wrong with a value. Whoever catches it knows whose value that is.
class Unsavable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

inline constexpr const char *kOpaqueValue =
    "its type cannot be saved; use a property type, or specialise es::ValueTraits for it";

/// How deep containers may lie in each other, which only a struct that holds its own kind can reach.
inline constexpr int kDeepestSequence = 64;
/// The most elements that a container gets from a file or a text.
inline constexpr std::size_t kLongestSequence = std::size_t{1} << 24;

/// Throws `Unsavable` for a container that could not be read back.
inline void check_sequence(std::size_t length, int depth) {
  if (depth > kDeepestSequence)
    throw Unsavable("containers lie more than " + std::to_string(kDeepestSequence) + " deep in it");
  if (length > kLongestSequence)
    throw Unsavable("it has more than " + std::to_string(kLongestSequence) + " elements");
}

template <class T> T load_as(const void *value) {
  T result;
  std::memcpy(&result, value, sizeof result);
  return result;
}

template <class T> void store_as(void *value, T number) { std::memcpy(value, &number, sizeof number); }

/// A `Bool`, `Signed`, `Unsigned` or `Enum` value, or the bits of a real. A `U64` above the signed range
/// comes back negative.
std::int64_t read_integer(const ValueType &type, const void *value);
/// Cuts the number to the type's size.
void write_integer(const ValueType &type, void *value, std::int64_t number);

inline std::string_view read_string(const ValueType &type, const void *value) {
  if (type.is_std_string) return *static_cast<const std::string *>(value);
  return static_cast<const CTString *>(value)->view();
}
inline void write_string(const ValueType &type, void *value, std::string_view text) {
  if (type.is_std_string)
    static_cast<std::string *>(value)->assign(text);
  else if (read_string(type, value) != text)
    *static_cast<CTString *>(value) = CTString(text);
}

/// Whether a reference of this type may lead to the entity, which may be null.
inline bool may_refer_to(const ValueType &type, const CEntity *entity) {
  return entity == nullptr || type.referent == nullptr || entity->GetClass().derives_from(*type.referent);
}

// These three take an `Array` or a `Sequence`.

inline std::size_t length_of(const ValueType &type, const void *value) {
  return type.sequence == nullptr ? type.element_count() : type.sequence->length(value);
}

/// `visit` must not change the elements.
template <class Visit> void read_elements(const ValueType &type, void *value, Visit visit) {
  if (type.sequence != nullptr)
    return type.sequence->read(
        value, [](void *context, void *element) { (*static_cast<Visit *>(context))(element); }, &visit);
  for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
    visit(static_cast<char *>(value) + offset);
}

/// Gives a sequence `length` elements, which an array must have already, and lets `visit` change each.
template <class Visit>
void write_elements(const ValueType &type, void *value, std::size_t length, Visit visit) {
  if (type.sequence == nullptr) return read_elements(type, value, visit);
  type.sequence->write(
      value, length, [](void *context, void *element) { (*static_cast<Visit *>(context))(element); }, &visit);
}

/// Calls the member of `Derived` for each kind of value. Unless `Derived` hides them, those here go into
/// structs, arrays and sequences, and pass over the rest.
template <class Derived> class ValueVisitor {
public:
  void visit(const ValueType &type, void *value) {
    using Kind = ValueType::Kind;
    switch (type.kind) {
    case Kind::Bool:
    case Kind::Signed:
    case Kind::Unsigned:
    case Kind::Enum: return self().integer(type, value);
    case Kind::Real: return self().real(type, value);
    case Kind::String: return self().string(type, value);
    case Kind::EntityPointer: return self().reference(*static_cast<CEntityPointer *>(value));
    case Kind::Event:
    case Kind::Struct: return self().structure(type, value);
    case Kind::Array: return self().array(type, value);
    case Kind::Sequence: return self().sequence(type, value);
    case Kind::Text: return self().text(type, value);
    case Kind::Opaque: return self().opaque(type, value);
    }
  }

  void integer(const ValueType & /*type*/, void * /*value*/) {}
  void real(const ValueType & /*type*/, void * /*value*/) {}
  void string(const ValueType & /*type*/, void * /*value*/) {}
  void reference(CEntityPointer & /*pointer*/) {}
  void structure(const ValueType &type, void *value) {
    for (const Field &member : type.members()) visit(*member.type, member.address(value));
  }
  void array(const ValueType &type, void *value) {
    read_elements(type, value, [&](void *element) { visit(*type.element, element); });
  }
  void sequence(const ValueType &type, void *value) { array(type, value); }
  void text(const ValueType & /*type*/, void * /*value*/) {}
  void opaque(const ValueType & /*type*/, void * /*value*/) {}

private:
  Derived &self() { return static_cast<Derived &>(*this); }
};

/// Calls `change` with each `CEntityPointer` in a value, however deep it lies.
template <class Change> class ReferenceVisitor : public ValueVisitor<ReferenceVisitor<Change>> {
public:
  explicit ReferenceVisitor(const Change &change) : change_(change) {}

  void reference(CEntityPointer &pointer) { change_(pointer); }
  void array(const ValueType &type, void *value) {
    if (type.element->kind <= ValueType::Kind::String) return;
    write_elements(type, value, length_of(type, value),
                   [&](void *element) { this->visit(*type.element, element); });
  }
  void sequence(const ValueType &type, void *value) { array(type, value); }

private:
  const Change &change_;
};

/// An event as a value.
inline ValueType value_type_of(const EventType &type) {
  return {.kind = ValueType::Kind::Event, .size = type.detail.size, .event_type = &type};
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

} // namespace es::detail

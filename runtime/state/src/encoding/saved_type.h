#pragma once

#include <es/reflection.h>

#include <string_view>
#include <vector>

namespace es::detail {

/// The first byte of a type's record. The numbers are part of the format.
enum class TypeCode : std::uint8_t {
  Bool = 1,
  Signed,
  Unsigned,
  Real,
  Enum,
  String,
  Entity,
  Array,
  Event,
  Text,
  Struct,
  /// Its value is the number of a record in the chunk SEQS.
  Sequence,
};

/// A `long double` differs from machine to machine, so it is saved as text under this name.
inline constexpr std::string_view kLongDoubleName = "long double";

/// The type must not be opaque.
inline TypeCode code_of(const ValueType &type) {
  using Kind = ValueType::Kind;
  switch (type.kind) {
  case Kind::Bool: return TypeCode::Bool;
  case Kind::Signed: return TypeCode::Signed;
  case Kind::Unsigned: return TypeCode::Unsigned;
  case Kind::Real: return type.size <= sizeof(double) ? TypeCode::Real : TypeCode::Text;
  case Kind::Enum: return TypeCode::Enum;
  case Kind::String: return TypeCode::String;
  case Kind::EntityPointer: return TypeCode::Entity;
  case Kind::Array: return TypeCode::Array;
  case Kind::Event: return TypeCode::Event;
  case Kind::Struct: return TypeCode::Struct;
  case Kind::Sequence: return TypeCode::Sequence;
  default: return TypeCode::Text;
  }
}

/// The name of an enum, an event, a struct or a type that is saved as text. Empty for the rest.
inline std::string_view name_of(const ValueType &type) {
  if (type.enum_type != nullptr) return type.enum_type->name;
  if (type.event_type != nullptr) return type.event_type->name;
  if (type.name != nullptr) return type.name;
  return type.kind == ValueType::Kind::Real && type.size > sizeof(double) ? kLongDoubleName : "";
}

/// A type as a save describes it.
struct SavedType {
  struct Member {
    std::string_view name;
    const SavedType *type;
  };

  struct Enumerator {
    std::string_view name;
    SLONG value;
    /// Empty in a save of version 0.1.
    std::string_view label{};
  };

  TypeCode code{};
  /// In the save. All values of a type are equally long, so that any can be skipped without a look inside.
  std::size_t size = 0;
  std::string_view name;
  const SavedType *element = nullptr;
  std::size_t element_count = 0;
  std::vector<Member> members;
  std::vector<Enumerator> enumerators;
  /// What the program calls this event now. Null if it has none.
  const EventType *event = nullptr;
  /// The last type that was found to lie in memory just as this one does in the save.
  mutable const ValueType *same_bytes_as = nullptr;
};

} // namespace es::detail

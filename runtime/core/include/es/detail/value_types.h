// How the runtime learns what a C++ type is made of.
#pragma once

#include <es/detail/activation.h>
#include <es/detail/value_flaws.h>

#include <type_traits>

namespace es {

template <> struct ValueTraits<CAnimObject> {
  static constexpr const char *name = "CAnimObject";
  static std::string print(const CAnimObject &object);
  static bool parse(std::string_view text, CAnimObject &object);
};

template <> struct ValueTraits<CModelInstance> : ValueTraits<CAnimObject> {
  static constexpr const char *name = "CModelInstance";
};

template <> struct ValueTraits<CModelObject> {
  static constexpr const char *name = "CModelObject";
  static std::string print(const CModelObject &object);
  static bool parse(std::string_view text, CModelObject &object);
};

template <> struct ValueTraits<CSoundObject> {
  static constexpr const char *name = "CSoundObject";
  static std::string print(const CSoundObject &object);
  static bool parse(std::string_view text, CSoundObject &object);
};

namespace detail {

/// `From` is `T`, perhaps volatile.
template <class T, class From> void assign(T &to, const From &from) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t index = 0; index < std::extent_v<T>; ++index) detail::assign(to[index], from[index]);
  } else {
    to = from;
  }
}

template <class T> void assign_untyped(void *to, const void *from) {
  if constexpr (std::is_array_v<T>)
    detail::assign(*static_cast<T *>(to), *static_cast<const T *>(from));
  else
    *static_cast<T *>(to) = *static_cast<const T *>(from);
}

template <class T, class From> void move_value(T &to, From &from) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t index = 0; index < std::extent_v<T>; ++index) detail::move_value(to[index], from[index]);
  } else {
    to = static_cast<From &&>(from);
  }
}

template <class T, bool IsValue> constexpr ValueType describe_value();

} // namespace detail

/// The description of a C++ type. Leave out the second argument: it keeps a file that lacks the `ES_FIELDS`
/// of a struct from defining the same object differently.
template <class T, bool IsValue = detail::is_value<T>>
inline constexpr ValueType value_type = detail::describe_value<T, IsValue>();

namespace detail {

template <class... Types> constexpr auto typed_fields(MemberList<Types...> members) {
  [[maybe_unused]] std::size_t index = 0;
  ((members.fields[index++].type = &value_type<Types>), ...);
  return members.fields;
}

template <class T>
inline constexpr auto struct_fields = typed_fields(StructShape<T>::template es_members<T>());

struct Enumerator {
  const char *name;
  std::int64_t value;
};

/// The runtime reads every enum as a signed number of its size.
template <class E> constexpr Enumerator enumerator(const char *name, E value) {
  constexpr std::size_t kUnused = 64 - 8 * sizeof(E);
  return {name, static_cast<std::int64_t>(static_cast<std::uint64_t>(value) << kUnused) >> kUnused};
}

template <class... Each> constexpr std::array<Enumerator, sizeof...(Each)> enumerators(Each... each) {
  return {each...};
}

/// An enum with a value that needs more than 32 bits goes by number.
template <class E> constexpr bool fits_enum_table() {
  for (const Enumerator &entry : EnumShape<E>::template es_values<E>())
    if (entry.value != static_cast<SLONG>(entry.value)) return false;
  return true;
}

template <class T> constexpr bool has_enum_table() {
  if constexpr (requires { EnumShape<T>::es_name; })
    return fits_enum_table<T>();
  else
    return std::is_enum_v<T> && requires(T value) { es_enum_type(value); };
}

template <class E>
inline constexpr auto enum_values = [] {
  constexpr auto kWritten = EnumShape<E>::template es_values<E>();
  std::array<EnumValue, kWritten.size()> values{};
  std::size_t index = 0;
  for (const Enumerator &entry : kWritten)
    values[index++] = {static_cast<SLONG>(entry.value), entry.name, entry.name};
  return values;
}();

template <class E> inline constexpr EnumType enum_table{EnumShape<E>::es_name, enum_values<E>};

template <class T, bool IsValue> constexpr ValueType describe_value() {
  using Kind = ValueType::Kind;
  ValueType type;
  type.size = sizeof(T);
  type.es_key = type_key<T>();
  if constexpr (can_be_copied<T>()) type.assign = assign_untyped<T>;

  if constexpr (requires { ValueTraits<T>::name; }) {
    type.kind = Kind::Text;
    type.name = ValueTraits<T>::name;
    type.print = [](const void *value) { return ValueTraits<T>::print(*static_cast<const T *>(value)); };
    type.parse = [](std::string_view text, void *value) {
      return ValueTraits<T>::parse(text, *static_cast<T *>(value));
    };
    type.accepts = [](std::string_view text) {
      T scratch{};
      return ValueTraits<T>::parse(text, scratch);
    };
  } else if constexpr (std::is_same_v<T, bool>) {
    type.kind = Kind::Boolean;
  } else if constexpr (std::is_floating_point_v<T>) {
    type.kind = Kind::Real;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(U64)) {
    type.kind = std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned;
  } else if constexpr (std::is_enum_v<T>) {
    type.kind = Kind::Enum;
    if constexpr (requires { es_enum_type(T{}); }) {
      type.enum_type = es_enum_type(T{});
    } else if constexpr (has_enum_table<T>()) {
      type.enum_type = &enum_table<T>;
    }
  } else if constexpr (std::is_same_v<T, CTString> || std::is_same_v<T, CTFileName> ||
                       std::is_same_v<T, std::string>) {
    type.kind = Kind::String;
    type.is_std_string = std::is_same_v<T, std::string>;
  } else if constexpr (std::is_same_v<T, CEntityPointer>) {
    type.kind = Kind::EntityPointer;
  } else if constexpr (std::is_array_v<T>) {
    type.kind = Kind::Array;
    type.element = &value_type<std::remove_extent_t<T>>;
  } else if constexpr (requires { typename ScalarOf<T>::type; }) {
    type.kind = Kind::Array;
    type.element = &value_type<typename ScalarOf<T>::type>;
  } else if constexpr (DeclaredEvent<T>) {
    type.kind = Kind::Event;
    type.event_type = &T::es_type;
  } else if constexpr (!IsValue) {
    type.kind = Kind::Opaque;
  } else if constexpr (requires { typename ReferenceShape<T>::Class; }) {
    type.kind = Kind::EntityPointer;
    type.referent = &ReferenceShape<T>::Class::es_class;
  } else if constexpr (requires { typename ArrayShape<T>::Element; }) {
    static_assert(sizeof(T) == sizeof(typename ArrayShape<T>::Element) * std::tuple_size_v<T>);
    type.kind = Kind::Array;
    type.element = &value_type<typename ArrayShape<T>::Element>;
  } else if constexpr (DescribedStruct<T>) {
    type.kind = Kind::Struct;
    type.name = StructShape<T>::es_name;
    type.fields = struct_fields<T>;
  } else {
    type.kind = Kind::Sequence;
    type.element = &value_type<typename SequenceShape<T>::Element>;
    type.sequence = &sequence_code<T>;
  }
  return type;
}

} // namespace detail
} // namespace es

// How the runtime learns what a C++ type is made of.
#pragma once

#include <es/detail/activation.h>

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
    for (std::size_t index = 0; index < std::extent_v<T>; ++index) assign(to[index], from[index]);
  } else {
    to = from;
  }
}

template <class T, class From> void move_value(T &to, From &from) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t index = 0; index < std::extent_v<T>; ++index) move_value(to[index], from[index]);
  } else {
    to = static_cast<From &&>(from);
  }
}

template <class T> void reset(T &value) {
  if constexpr (std::is_array_v<T>) {
    for (auto &element : value) reset(element);
  } else {
    value = T();
  }
}

/// Specialising one of these makes a type a value. A struct has the constants `name` and `fields`, which is
/// an array of `Field`. A sequence has the type `Element` and the constant `code`, which is a `SequenceCode`.
template <class T> struct StructShape {};
template <class T> struct SequenceShape {};

template <class T> constexpr ValueType describe_value();

} // namespace detail

/// The description of a C++ type.
template <class T> inline constexpr ValueType value_type = detail::describe_value<T>();

namespace detail {

template <class T> constexpr ValueType describe_value() {
  using Kind = ValueType::Kind;
  ValueType type;
  type.size = sizeof(T);
  if constexpr (std::is_copy_assignable_v<std::remove_all_extents_t<T>>)
    type.assign = [](void *to, const void *from) {
      assign(*static_cast<T *>(to), *static_cast<const T *>(from));
    };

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
    type.kind = Kind::Bool;
  } else if constexpr (std::is_floating_point_v<T>) {
    type.kind = Kind::Real;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(U64)) {
    type.kind = std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned;
  } else if constexpr (std::is_enum_v<T>) {
    type.kind = Kind::Enum;
    if constexpr (requires { es_enum_type(T{}); }) type.enum_type = es_enum_type(T{});
  } else if constexpr (std::is_same_v<T, CTString> || std::is_same_v<T, CTFileName>) {
    type.kind = Kind::String;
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
  } else if constexpr (requires { StructShape<T>::fields; }) {
    type.kind = Kind::Struct;
    type.name = StructShape<T>::name;
    type.fields = StructShape<T>::fields;
  } else if constexpr (requires { SequenceShape<T>::code; }) {
    type.kind = Kind::Sequence;
    type.element = &value_type<typename SequenceShape<T>::Element>;
    type.sequence = &SequenceShape<T>::code;
  }
  return type;
}

} // namespace detail
} // namespace es

// Whether a C++ type is a value, and if not, why.
#pragma once

#include <es/detail/value_shapes.h>

namespace es::detail {

enum class Flaw : std::uint8_t {
  Absent,
  Unordered,
  Pointer,
  PointerKey,
  IncompleteClass,
  Unassignable,
  Undescribed,
  Other,
};

/// `Culprit` is there for the compiler to show.
template <Flaw Which, class Culprit> struct Finding {
  static constexpr Flaw flaw = Which;
};
using Flawless = Finding<Flaw::Absent, void>;

/// Containers claim that they can be copied, whatever they hold.
template <class T, int Depth = 0> constexpr bool can_be_copied() {
  using Element = std::remove_all_extents_t<T>;
  if constexpr (!std::is_copy_assignable_v<Element>)
    return false;
  else if constexpr (Depth > 8) // a type may be its own `value_type`
    return true;                // NOLINT(bugprone-branch-clone): the later tests must not be instantiated
  else if constexpr (requires { typename Element::mapped_type; })
    return can_be_copied<std::remove_cv_t<typename Element::mapped_type>, Depth + 1>();
  else if constexpr (requires { typename SequenceShape<Element>::Element; })
    return can_be_copied<typename SequenceShape<Element>::Element, Depth + 1>();
  else
    return true;
}

template <class E, SLONG Code, class... Members>
TypeList<Members...> members_of_event(EventTraits<E, Code, Members...>);

/// `Open` are the structs around `T`, which may hold their own kind. `InKey` says that `T` decides an order.
template <class T, bool InKey, class... Open> constexpr auto find_flaw();

template <bool InKey, class... Open> constexpr Flawless first_flaw(TypeList<> /*parts*/) { return {}; }

template <bool InKey, class... Open, class First, class... Rest>
constexpr auto first_flaw(TypeList<First, Rest...> /*parts*/) {
  using Found = decltype(find_flaw<First, InKey, Open...>());
  if constexpr (Found::flaw != Flaw::Absent)
    return Found{};
  else if constexpr (!std::is_copy_assignable_v<std::remove_all_extents_t<First>>)
    return Finding<Flaw::Unassignable, First>{};
  else
    return first_flaw<InKey, Open...>(TypeList<Rest...>{});
}

template <class T, bool InKey, class... Open> constexpr auto find_flaw() {
  if constexpr (
      requires { ValueTraits<T>::name; } || std::is_floating_point_v<T> || std::is_enum_v<T> ||
      (std::is_integral_v<T> && sizeof(T) <= sizeof(U64)) || std::is_same_v<T, CTString> ||
      std::is_same_v<T, CTFileName> || std::is_same_v<T, std::string> ||
      requires { typename ScalarOf<T>::type; } || (std::is_same_v<T, Open> || ...)) {
    return Flawless{};
  } else if constexpr (std::is_same_v<T, CEntityPointer>) {
    return Finding<InKey ? Flaw::PointerKey : Flaw::Absent, T>{};
  } else if constexpr (requires { typename ReferenceShape<T>::Class; }) {
    if constexpr (requires { ReferenceShape<T>::Class::es_class; })
      return Flawless{};
    else
      return Finding<Flaw::IncompleteClass, T>{};
  } else if constexpr (requires { typename ArrayShape<T>::Element; }) {
    return first_flaw<InKey, Open...>(TypeList<typename ArrayShape<T>::Element>{});
  } else if constexpr (DeclaredEvent<T>) {
    return first_flaw<InKey, T, Open...>(decltype(members_of_event(typename T::es_traits{})){});
  } else if constexpr (DescribedStruct<T>) {
    using Parts = typename decltype(StructShape<T>::template es_members<T>())::Parts;
    using Found = decltype(first_flaw<InKey, T, Open...>(Parts{}));
    if constexpr (Found::flaw != Flaw::Absent || (std::is_default_constructible_v<T> && can_be_copied<T>()))
      return Found{};
    else
      return Finding<Flaw::Unassignable, T>{};
  } else if constexpr (requires { typename SequenceShape<T>::Element; }) {
    using Found = decltype(first_flaw<InKey, Open...>(TypeList<typename SequenceShape<T>::Element>{}));
    if constexpr (Found::flaw == Flaw::Absent && !InKey && requires { typename SequenceShape<T>::Key; })
      return find_flaw<typename SequenceShape<T>::Key, true>();
    else
      return Found{};
  } else if constexpr (requires { typename T::hasher; }) {
    return Finding<Flaw::Unordered, T>{};
  } else if constexpr (std::is_pointer_v<T> || std::is_reference_v<T> ||
                       requires { typename T::element_type; }) {
    return Finding<Flaw::Pointer, T>{};
  } else if constexpr (std::is_const_v<T>) {
    return Finding<Flaw::Unassignable, T>{};
  } else if constexpr (std::is_class_v<T> && !requires(T value) { value.swap(value); }) {
    return Finding<Flaw::Undescribed, T>{};
  } else {
    return Finding<Flaw::Other, T>{};
  }
}

template <class T> using FindingOf = decltype(find_flaw<T, false>());
template <class T> inline constexpr bool is_value = FindingOf<T>::flaw == Flaw::Absent;
template <class Found, Flaw Which> inline constexpr bool is_free_of = Found::flaw != Which;

} // namespace es::detail

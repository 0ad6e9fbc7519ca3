// What is precompiled for a script that needs only es/script.h.
//
// g++ leaves the templates that a precompiled header uses to be instantiated by every file that loads it,
// unless a constant expression has needed them. The assertions here do nothing but need those that all
// scripts would.
#pragma once

#include <es/detail/standard_instances.h>
#include <es/script.h>

#ifndef __clang__
ES_DETAIL_STANDARD_INSTANCES(extern template)
#endif

namespace es::detail::warm {

template <class Entry> inline constexpr Entry kList[2]{};
template <class... Entry> constexpr bool tables() { return (!entries(kList<Entry>).empty() && ...); }
static_assert(tables<Field, Property, Component, Local, State, StateIdentity, std::uint32_t,
                     const Procedure *, const EventType *>());

// Not `bool` or `std::string`, which a program may give `ValueTraits`.
template <class... Value> constexpr bool values() {
  return ((can_be_saved<Value>() && editor_type<Value>() != PropertyType::Enum) && ...);
}
static_assert(values<FLOAT, INDEX, ULONG, CEntityPointer, CTString, CTFileName, FLOAT3D>());

#if defined(__GLIBCXX__) && __cpp_lib_constexpr_string >= 201907 && !defined(__clang__) &&                   \
    defined(__cpp_char8_t)
// The inline functions of <string> use these, in every type of character.
template <class Character> constexpr bool strings() {
  const Character letters[32]{};
  const std::basic_string<Character> text(letters, 32);
  return std::basic_string_view<Character>(text.data(), text.length()).length() == 32;
}
static_assert(strings<char>() && strings<wchar_t>() && strings<char16_t>() && strings<char32_t>() &&
              strings<char8_t>());
#endif

} // namespace es::detail::warm

// The members that a struct of an .es file inherits from bases that are described elsewhere.
#pragma once

#include <es/detail/value_shapes.h>

#include <string_view>

namespace es::detail {

/// `Derived` only puts off the answer until the struct is first used as a value.
template <class Derived, class... Bases> constexpr bool are_known_bases(TypeList<Bases...> /*bases*/) {
  return ((DescribedStruct<Bases> || std::is_empty_v<Bases>) && ...);
}

template <class... A, class... B>
constexpr MemberList<A..., B...> joined(const MemberList<A...> &first, const MemberList<B...> &second) {
  MemberList<A..., B...> all(Member<A>{}..., Member<B>{}...);
  std::size_t index = 0;
  for (const Field &field : first.fields) all.fields[index++] = field;
  for (const Field &field : second.fields) all.fields[index++] = field;
  return all;
}

template <class List> constexpr bool has_unique_names(const List &members) {
  for (const Field &field : members.fields)
    for (const Field *earlier = members.fields.data(); earlier != &field; ++earlier)
      if (std::string_view(earlier->name) == field.name) return false;
  return true;
}

template <class Self, class Own> constexpr Own with_bases(TypeList<> /*bases*/, const Own &own) {
  return own;
}

/// The members of the bases, reached through a `Self`, and then its own.
template <class Self, class First, class... Rest, class Own>
constexpr auto with_bases(TypeList<First, Rest...> /*bases*/, const Own &own) {
  if constexpr (DescribedStruct<First>)
    return joined(StructShape<First>::template es_members<Self>(),
                  with_bases<Self>(TypeList<Rest...>{}, own));
  else
    return with_bases<Self>(TypeList<Rest...>{}, own);
}

} // namespace es::detail

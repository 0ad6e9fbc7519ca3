// What the functions of typed procedures and of those with strands call things.
#pragma once

#include <es/detail/procedure_words.h>
#include <es/values.h>
#include <es/vocabulary/console.h>

namespace es::detail {

template <std::size_t Index, class T> struct Argument {
  T value;
};
/// Far less to compile than a `std::tuple`.
template <class Indices, class... T> struct Arguments;
template <std::size_t... Index, class... T>
struct Arguments<std::index_sequence<Index...>, T...> : Argument<Index, T>... {};

template <class T> struct Assignable {
  using Type = std::remove_cv_t<T>;
};
template <class Key, class Value> struct Assignable<std::pair<const Key, Value>> {
  using Type = std::pair<Key, Value>;
};

template <class Frame, int Id> void take_result(void *locals, CEntityEvent &result) {
  using Stored = typename RecordOf<Frame, Id>::Stored;
  if (Stored *value = Carrier<Stored>::value_in(result))
    *static_cast<Stored *>(slot_address<Frame, Id>(locals)) = std::move(*value);
}

} // namespace es::detail

namespace es_detail {

using es_cleanup = es::detail::Cleanup;
using es_nothing = es::detail::Nothing;
template <class... T>
using es_argument_list = es::detail::Arguments<std::index_sequence_for<T...>, std::remove_cv_t<T>...>;
template <class T> T &&es_move(T &value) { return static_cast<T &&>(value); }
template <class T> T es_as(std::type_identity_t<T> value) { return value; }

template <std::size_t Index, class T> T &&es_argument(es::detail::Argument<Index, T> *given) {
  return static_cast<T &&>(given->value);
}

template <class T> T es_result(const es_activation &run) {
  if constexpr (!std::is_void_v<T>) {
    // A patch may have changed the type while the callee was running.
    T *value = run.es_carried<T>();
    if (value == nullptr) FatalError("the awaited procedure gave a result of another type");
    return std::move(*value);
  }
}

/// The class that `other->` leads to.
template <class Pointer> using es_pointee = std::remove_cvref_t<decltype(*std::declval<Pointer>())>;
/// `Ended` is like a free procedure, which a class's own of that name hides.
struct es_ending { // NOLINT(readability-identifier-naming)
  using es_result_Ended = void;
  static constexpr int es_slot_Ended = es::detail::kNoSlot;
  static es_nothing es_arguments_Ended() { return {}; }
  template <class T> using es_unless_in = std::conditional_t<requires { T::es_slot_Ended; }, T, es_ending>;
};
/// A frame holds this while it awaits another entity.
template <class T> using es_stored = std::conditional_t<std::is_void_v<T>, bool, T>;
template <class Pointer> CEntity *es_entity_of(const Pointer &other) {
  return other == nullptr ? nullptr : &*other;
}

/// A range-based `for` that waits goes over this. Elements that are no values, such as string literals,
/// become what the loop's variable is, unless that is `auto`, for which `Variable` is `void`.
template <class Variable, class Range> auto es_copy_of(Range &&range) {
  using std::begin;
  using Element = typename es::detail::Assignable<std::iter_value_t<decltype(begin(range))>>::Type;
  std::vector<std::conditional_t<es::detail::is_value<Element> || std::is_void_v<Variable>, Element,
                                 std::remove_cv_t<Variable>>>
      copy;
  if constexpr (requires { range.size(); }) copy.reserve(range.size());
  for (auto &&element : range) copy.push_back(element);
  return copy;
}
template <class Variable, class T> auto es_copy_of(std::initializer_list<T> &&range) {
  return es_copy_of<Variable>(range);
}

} // namespace es_detail

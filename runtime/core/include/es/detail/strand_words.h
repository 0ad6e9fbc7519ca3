// What the functions of typed procedures and of those with strands call things.
#pragma once

#include <es/detail/procedure_words.h>
#include <es/values.h>

#include <tuple>

namespace es::detail {

/// The slot of `Ended`, which has no code.
inline constexpr int kEndedSlot = -1;

/// What `await other->Ended()` finds in a class that has no procedure of that name.
struct Ending {
  using es_result_Ended = void;
  static constexpr int es_slot_Ended = kEndedSlot;
  static Nothing es_arguments_Ended() { return {}; }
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
template <class... T> using es_tuple = std::tuple<std::remove_cv_t<T>...>;
template <class T> T &&es_move(T &value) { return static_cast<T &&>(value); }
template <class T> T es_as(std::type_identity_t<T> value) { return value; }

template <std::size_t Index, class Tuple> auto &&es_argument(Tuple *given) {
  return std::get<Index>(std::move(*given));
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
template <class T>
using es_or_ending = std::conditional_t<requires { T::es_slot_Ended; }, T, es::detail::Ending>;
/// A frame holds this while it awaits another entity.
template <class T> using es_stored = std::conditional_t<std::is_void_v<T>, bool, T>;
template <class Pointer> CEntity *es_entity_of(const Pointer &other) {
  return other == nullptr ? nullptr : &*other;
}

/// A range-based `for` that waits goes over this.
template <class Range> auto es_copy_of(Range &&range) {
  return std::vector<std::remove_cv_t<std::iter_value_t<decltype(std::begin(range))>>>(std::begin(range),
                                                                                       std::end(range));
}
template <class T> auto es_copy_of(std::initializer_list<T> range) { return std::vector<T>(range); }
template <class Key, class Value> auto es_copy_of(const std::map<Key, Value> &range) {
  return std::vector<std::pair<Key, Value>>(range.begin(), range.end());
}
template <class Key, class Value> auto es_copy_of(std::map<Key, Value> &range) {
  return es_copy_of(std::as_const(range));
}

} // namespace es_detail

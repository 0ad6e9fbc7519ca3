// What the function of a procedure calls things. It stands among a script's macros and locals, so each name
// here begins with the reserved `es_`.
#pragma once

#include <es/detail/activation.h>
#include <es/detail/frame.h>

namespace es_detail {

using es_activation = es::detail::Activation;
using es_verdict = es::detail::Verdict;
using es_state = es::detail::State;
using es_state_index = std::uint32_t;
inline constexpr es_verdict es_taken = es_verdict::Taken;
inline constexpr es_verdict es_passed = es_verdict::Passed;
inline constexpr TIME es_no_timer = es::detail::kNoTimer;

template <class Frame> using es_locals_of = es::detail::LocalsOf<Frame>;
template <class Frame, int Id> using es_record = es::detail::RecordOf<Frame, Id>;
template <class Frame, int Id> using es_local_type = typename es_record<Frame, Id>::Stored;
template <class Frame, int Id> void es_set_local(void *frame, es_local_type<Frame, Id> &value) {
  es::detail::move_value(*static_cast<es_local_type<Frame, Id> *>(es::detail::slot_address<Frame, Id>(frame)),
                         value);
}
template <class T> inline constexpr bool es_can_be_saved = es::detail::can_be_saved<T>();

/// For the member of an event that is not spelled as a colour.
template <class T> void es_zero_if_word(T &value) {
  if constexpr (std::is_same_v<T, std::uint32_t>) value = 0;
}

using es_known = es::detail::KnownValue;
template <class T> constexpr es_known es_known_value(const T &value) {
  return es::detail::known_value(value);
}

template <class T> constexpr auto es_known_bits(const T &value) { return es_known_value(value).bits; }

template <class T>
  requires(es::detail::ends_unnoticed<T>())
void es_ends_at_wait() {}
template <class T>
  requires(!es::detail::ends_unnoticed<T>())
[[deprecated("this local is destroyed at the next wait, not at the end of its scope; put it in a block that "
             "ends before the wait [-Wlocal-guard]")]] void
es_ends_at_wait() {}

template <class T, class Source>
  requires(es::detail::lasts<T, Source>())
void es_pointed_to() {}
template <class T, class Source>
  requires(!es::detail::lasts<T, Source>())
[[deprecated("this may leave a pointer behind, but the local is gone after the next wait; make it a "
             "property, or put it in a block "
             "that ends before the wait [-Wlocal-address]")]] void
es_pointed_to() {}

} // namespace es_detail

// ES_DETAIL_KNOWN is the value of a constant, or nothing if it is only known at run time.
// Between ES_DETAIL_BEGIN_WARNING and its end, a deprecation is a warning even under -Werror, since the
// script is valid.
#if defined(__GNUC__)
#define ES_DETAIL_KNOWN(name)                                                                                \
  (__builtin_constant_p(es_detail::es_known_bits(name)) ? es_detail::es_known_value(name)                    \
                                                        : es_detail::es_known{})
#define ES_DETAIL_BEGIN_WARNING                                                                              \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic warning \"-Wdeprecated-declarations\"")
#define ES_DETAIL_END_WARNING _Pragma("GCC diagnostic pop")
#else
#define ES_DETAIL_KNOWN(name) (es_detail::es_known{})
#define ES_DETAIL_BEGIN_WARNING __pragma(warning(push)) __pragma(warning(1 : 4996))
#define ES_DETAIL_END_WARNING __pragma(warning(pop))
#endif

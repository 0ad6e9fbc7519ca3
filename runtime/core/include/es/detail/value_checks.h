// What generated code says, at the line of a declaration, about a type that is not a value.
#pragma once

#include <es/detail/value_flaws.h>

// With this, g++ blames the line that uses a macro rather than the one that defines it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC system_header
#endif

// Before C++26 a message must be a literal, so each flaw has an assertion of its own.
#define ES_DETAIL_REFUSE(Type, Which, message)                                                               \
  static_assert(::es::detail::is_free_of<::es::detail::FindingOf<Type>, ::es::detail::Flaw::Which>, message)

/// Gives one error unless the type is a value. `what` is a literal such as "the property 'speed'".
#define ES_DETAIL_REQUIRE_VALUE(Type, what)                                                                  \
  ES_DETAIL_REFUSE(                                                                                          \
      Type, Unordered,                                                                                       \
      what                                                                                                   \
      " holds an unordered container, whose order differs from run to run; write std::map or std::set");     \
  ES_DETAIL_REFUSE(                                                                                          \
      Type, Pointer,                                                                                         \
      what                                                                                                   \
      " holds a pointer, which cannot be saved; write es::Ref<T> for an entity, or hold the value itself");  \
  ES_DETAIL_REFUSE(Type, PointerKey,                                                                         \
                   what " is sorted by a CEntityPointer, whose order differs from run to run; write "        \
                        "es::Ref<CEntity> for the key");                                                     \
  ES_DETAIL_REFUSE(Type, IncompleteClass,                                                                    \
                   what " holds an es::Ref to something that is not a known entity class; name the file of " \
                        "the class with uses");                                                              \
  ES_DETAIL_REFUSE(Type, Unassignable,                                                                       \
                   what " holds a type that cannot be loaded; give it a default constructor and copy "       \
                        "assignment, and no const members");                                                 \
  ES_DETAIL_REFUSE(Type, Undescribed,                                                                        \
                   what                                                                                      \
                   " holds a struct whose members are not known; write ES_FIELDS(Type, member...) "          \
                   "after it, or ES_NUMBERS(Type, float) after a matrix, or declare it in an .es file");     \
  ES_DETAIL_REFUSE(Type, Other,                                                                              \
                   what " holds a type that cannot be saved; write std::string, array, vector, deque, map, " \
                        "set, optional, pair or a struct, or specialise es::ValueTraits")

#if defined(__GNUC__)
#define ES_DETAIL_BEGIN_WARNING                                                                              \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic warning \"-Wdeprecated-declarations\"")
#define ES_DETAIL_END_WARNING _Pragma("GCC diagnostic pop")
#else
#define ES_DETAIL_BEGIN_WARNING
#define ES_DETAIL_END_WARNING
#endif

/// Gives a warning, even under -Werror, unless the type is a value. g++ reports the conversion of `what`
/// where that was written, and would keep silent about any other use in this file.
#define ES_DETAIL_WARN_IF_UNSAVABLE(Type, what)                                                              \
  ES_DETAIL_BEGIN_WARNING                                                                                    \
  static_assert([] {                                                                                         \
    struct es_unsavable {                                                                                    \
      [[deprecated(what " cannot be saved, so a save fails while the event is queued; write es::Ref<T> for " \
                        "a pointer to an entity, std::map or std::set for an unordered container, or "       \
                        "ES_FIELDS(Type, member...) after a struct")]]                                       \
      constexpr es_unsavable(const char *) {}                                                                \
    };                                                                                                       \
    [[maybe_unused]] ::std::conditional_t<::es::detail::is_value<Type>, const char *, es_unsavable>          \
        es_check = what;                                                                                     \
    return true;                                                                                             \
  }());                                                                                                      \
  ES_DETAIL_END_WARNING                                                                                      \
  static_assert(true)

// Ordinary C++ data as properties, event members and kept locals. docs/values.md explains it.
#pragma once

#include <es/detail/spawn.h>
#include <es/detail/struct_bases.h>
#include <es/detail/value_checks.h>
#include <es/detail/value_types.h>
#include <es/ref.h>

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

/// Makes a struct a value, by naming the public members that are its state. Write it once, at global scope,
/// before the struct is used as a value. The type must be spelled without a comma.
///
///     ES_FIELDS(glm::vec3, x, y, z)
#define ES_FIELDS(Type, ...) ES_DETAIL_FIELDS_OF(Type, #Type, __VA_ARGS__)

/// Makes a value of a type that is nothing but a row of numbers, for when its members are private. It then
/// counts as an array of them, in the order of memory. Write it where `ES_FIELDS` would stand.
///
///     ES_NUMBERS(glm::mat4, float)
#define ES_NUMBERS(Type, Number) ES_DETAIL_NUMBERS_OF(Type, #Type, Number)

/// Names the values of an enum, so that saves and texts go by name. Every file that uses the enum as a value
/// must see it, so write it in the enum's header, at global scope.
///
///     ES_ENUM(b2BodyType, b2_staticBody, b2_kinematicBody, b2_dynamicBody)
#define ES_ENUM(Type, ...) ES_DETAIL_ENUM_OF(Type, #Type, __VA_ARGS__)

#define ES_DETAIL_FIELDS_OF(Type, title, ...)                                                                \
  ES_DETAIL_STRUCT(Type, title __VA_OPT__(, ) ES_DETAIL_EACH(ES_DETAIL_PLAIN_MEMBER, __VA_ARGS__))
#define ES_DETAIL_ENUM_OF(Type, title, ...)                                                                  \
  ES_DETAIL_ENUM(Type, title __VA_OPT__(, ) ES_DETAIL_EACH(ES_DETAIL_VALUE, __VA_ARGS__))

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ES_DETAIL_NUMBERS_OF(Type, title, Number)                                                            \
  template <> struct es::detail::ScalarOf<Type> : ::std::type_identity<Number> {                             \
    static_assert(::std::is_arithmetic_v<Number> && ::std::is_trivially_copyable_v<Type> &&                  \
                      sizeof(Type) % sizeof(Number) == 0 && alignof(Type) >= alignof(Number),                \
                  title " is not a row of " #Number "; write ES_FIELDS(Type, member...)");                   \
  };

#define ES_DETAIL_STRUCT(Type, title, ...)                                                                   \
  template <> struct es::detail::StructShape<Type> {                                                         \
    static constexpr const char *es_name = title;                                                            \
    template <class es_Self> static constexpr auto es_members() {                                            \
      return ::es::detail::member_list(__VA_ARGS__);                                                         \
    }                                                                                                        \
  };

/// The struct is described only if its bases are. `Bases` is a `TypeList`.
#define ES_DETAIL_DERIVED_STRUCT(Type, title, Bases, ...)                                                    \
  template <class es_Type>                                                                                   \
    requires(::std::is_same_v<es_Type, Type> && ::es::detail::are_known_bases<es_Type>(Bases{}))             \
  struct es::detail::StructShape<es_Type> {                                                                  \
    static constexpr const char *es_name = title;                                                            \
    template <class es_Self> static constexpr auto es_members() {                                            \
      constexpr auto es_all =                                                                                \
          ::es::detail::with_bases<es_Self>(Bases{}, ::es::detail::member_list(__VA_ARGS__));                \
      static_assert(::es::detail::has_unique_names(es_all),                                                  \
                    title " has two members of one name, with those of its bases; rename one");              \
      return es_all;                                                                                         \
    }                                                                                                        \
  };

/// `former` is a literal with the member's former names, and spaces between them.
#define ES_DETAIL_MEMBER(member, former)                                                                     \
  ::es::detail::Member<decltype(static_cast<es_Self *>(nullptr)->member)> {                                  \
    #member, former,                                                                                         \
        [](void *es_owner) { return ::es::detail::untyped(static_cast<es_Self *>(es_owner)->member); }       \
  }
#define ES_DETAIL_PLAIN_MEMBER(member) ES_DETAIL_MEMBER(member, "")

#define ES_DETAIL_ENUM(Type, title, ...)                                                                     \
  template <> struct es::detail::EnumShape<Type> {                                                           \
    static constexpr const char *es_name = title;                                                            \
    template <class es_Self> static constexpr auto es_values() {                                             \
      return ::es::detail::enumerators(__VA_ARGS__);                                                         \
    }                                                                                                        \
  };

#define ES_DETAIL_VALUE(value) ::es::detail::enumerator(#value, es_Self::value)
// NOLINTEND(bugprone-macro-parentheses)

// Applies a macro to each of up to 256 arguments. Every rescan gets one further.
#define ES_DETAIL_EACH(apply, ...) __VA_OPT__(ES_DETAIL_SCAN_256(ES_DETAIL_EACH_STEP(apply, __VA_ARGS__)))
#define ES_DETAIL_EACH_STEP(apply, first, ...)                                                               \
  apply(first) __VA_OPT__(, ES_DETAIL_EACH_AGAIN ES_DETAIL_PARENTHESES(apply, __VA_ARGS__))
#define ES_DETAIL_EACH_AGAIN() ES_DETAIL_EACH_STEP
#define ES_DETAIL_PARENTHESES ()
#define ES_DETAIL_SCAN_256(...)                                                                              \
  ES_DETAIL_SCAN_64(ES_DETAIL_SCAN_64(ES_DETAIL_SCAN_64(ES_DETAIL_SCAN_64(__VA_ARGS__))))
#define ES_DETAIL_SCAN_64(...)                                                                               \
  ES_DETAIL_SCAN_16(ES_DETAIL_SCAN_16(ES_DETAIL_SCAN_16(ES_DETAIL_SCAN_16(__VA_ARGS__))))
#define ES_DETAIL_SCAN_16(...)                                                                               \
  ES_DETAIL_SCAN_4(ES_DETAIL_SCAN_4(ES_DETAIL_SCAN_4(ES_DETAIL_SCAN_4(__VA_ARGS__))))
#define ES_DETAIL_SCAN_4(...) ES_DETAIL_SCAN(ES_DETAIL_SCAN(ES_DETAIL_SCAN(__VA_ARGS__)))
#define ES_DETAIL_SCAN(...) __VA_ARGS__

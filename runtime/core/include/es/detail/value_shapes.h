// Which C++ types are structs, containers and references, and how their parts are reached.
//
// Containers are known by their form rather than their name. That needs none of their headers, so every
// translation unit describes them alike and a script that has none does not pay for them.
#pragma once

#include <es/entity.h>

#include <array>
#include <type_traits>
#include <utility>

namespace es::detail {

template <class... Types> struct TypeList {};

template <class T> struct Member {
  const char *name;
  const char *former_names;
  void *(*address)(void *owner);
};

template <class... Types> struct MemberList {
  using Parts = TypeList<Types...>;

  constexpr explicit MemberList(Member<Types>... members)
      : fields{Field{members.name, nullptr, members.address, members.former_names}...} {}

  /// Without their types, which may not have been described yet.
  std::array<Field, sizeof...(Types)> fields;
};

template <class... Types> constexpr MemberList<Types...> member_list(Member<Types>... members) {
  return MemberList<Types...>(members...);
}

template <class T> void *untyped(T &value) {
  return const_cast<char *>(&reinterpret_cast<const volatile char &>(value));
}

/// A specialisation has the constant `es_name`, and `es_members<T>()`, which gives a `MemberList`. That is a
/// template so that structs can be described in any order.
template <class T> struct StructShape {};
/// A specialisation has the constant `es_name`, and `es_values<T>()`, which gives an array of `Enumerator`.
template <class T> struct EnumShape {};

template <class T>
concept DescribedStruct = requires { StructShape<T>::es_name; };

template <class A, class B> struct StructShape<std::pair<A, B>> {
  static constexpr const char *es_name = "pair";
  template <class Pair> static constexpr auto es_members() {
    return member_list(
        Member<A>{"first", "", [](void *pair) { return untyped(static_cast<Pair *>(pair)->first); }},
        Member<B>{"second", "", [](void *pair) { return untyped(static_cast<Pair *>(pair)->second); }});
  }
};

/// An element of a map as a pair. A map's own pairs will not do, since their keys are constant.
template <class Key, class Value> struct MapEntry {
  const Key *key = nullptr;
  const Value *value = nullptr;
};

template <class Key, class Value> struct StructShape<MapEntry<Key, Value>> {
  static constexpr const char *es_name = "pair";
  template <class Entry> static constexpr auto es_members() {
    return member_list(
        Member<Key>{"first", "", [](void *entry) { return untyped(*static_cast<Entry *>(entry)->key); }},
        Member<Value>{"second", "",
                      [](void *entry) { return untyped(*static_cast<Entry *>(entry)->value); }});
  }
};

template <class T> struct ArrayShape {};
template <class T, std::size_t N> struct ArrayShape<T[N]> {
  using Element = T;
};
template <class T, std::size_t N>
  requires(N > 0)
struct ArrayShape<std::array<T, N>> {
  using Element = T;
};

template <class T> struct ReferenceShape {};
template <class T> struct ReferenceShape<Ref<T>> {
  using Class = T;
};

/// A specialisation has the type `Element`, and what a `SequenceCode` needs. A sorted one also has `Key`.
template <class T> struct SequenceShape {};

template <class C> struct ContainerShape {
  static constexpr std::size_t longest = ~std::size_t{0};
  static std::size_t length(const void *value) { return static_cast<const C *>(value)->size(); }
  static void read(const void *value, SequenceCode::Visit visit, void *context) {
    // The type is spelled out so that a `vector<bool>` gives a real `bool`.
    for (const typename C::value_type &element : *static_cast<const C *>(value))
      visit(context, untyped(element));
  }
};

/// `vector` and `deque`.
template <template <class, class> class List, class T>
  requires requires(List<T, std::allocator<T>> &list) {
    list.shrink_to_fit();
    list.pop_back();
    list.resize(0);
    list[0];
  }
struct SequenceShape<List<T, std::allocator<T>>> : ContainerShape<List<T, std::allocator<T>>> {
  using Element = T;
  static void write(void *value, std::size_t length, SequenceCode::Visit visit, void *context) {
    auto &list = *static_cast<List<T, std::allocator<T>> *>(value);
    list.resize(length);
    for (auto &&element : list) {
      if constexpr (std::is_same_v<T, bool>) {
        bool bit = element;
        visit(context, &bit);
        element = bit;
      } else {
        visit(context, untyped(element));
      }
    }
  }
};

/// A comparison with a state of its own could not be saved.
template <class C>
concept SortedAndUnique = std::is_empty_v<typename C::key_compare> && requires {
  typename C::node_type;
  typename C::insert_return_type;
};

/// `set`.
template <template <class, class, class> class Set, class T, class Less>
  requires SortedAndUnique<Set<T, Less, std::allocator<T>>>
struct SequenceShape<Set<T, Less, std::allocator<T>>> : ContainerShape<Set<T, Less, std::allocator<T>>> {
  using Element = T;
  using Key = T;
  static void write(void *value, std::size_t length, SequenceCode::Visit visit, void *context) {
    auto &set = *static_cast<Set<T, Less, std::allocator<T>> *>(value);
    for (auto old = std::exchange(set, {}); length > 0; --length) {
      T element = old.empty() ? T() : std::move(old.extract(old.begin()).value());
      visit(context, untyped(element));
      set.insert(set.end(), std::move(element));
    }
  }
};

/// `map`.
template <template <class, class, class, class> class Map, class K, class V, class Less>
  requires SortedAndUnique<Map<K, V, Less, std::allocator<std::pair<const K, V>>>>
struct SequenceShape<Map<K, V, Less, std::allocator<std::pair<const K, V>>>>
    : ContainerShape<Map<K, V, Less, std::allocator<std::pair<const K, V>>>> {
  using Whole = Map<K, V, Less, std::allocator<std::pair<const K, V>>>;
  using Element = MapEntry<K, V>;
  using Key = K;
  static void read(const void *value, SequenceCode::Visit visit, void *context) {
    for (const auto &pair : *static_cast<const Whole *>(value)) {
      Element entry{&pair.first, &pair.second};
      visit(context, &entry);
    }
  }
  static void write(void *value, std::size_t length, SequenceCode::Visit visit, void *context) {
    auto &map = *static_cast<Whole *>(value);
    for (auto old = std::exchange(map, {}); length > 0; --length) {
      std::pair<K, V> pair;
      if (!old.empty()) {
        const auto node = old.extract(old.begin());
        pair.first = std::move(node.key());
        pair.second = std::move(node.mapped());
      }
      Element entry{&pair.first, &pair.second};
      visit(context, &entry);
      map.emplace_hint(map.end(), std::move(pair));
    }
  }
};

/// `optional`.
template <template <class> class Optional, class T>
  requires requires(Optional<T> &optional) {
    requires std::is_same_v<typename Optional<T>::value_type, T>;
    optional.has_value();
    optional.reset();
    optional.value();
  }
struct SequenceShape<Optional<T>> {
  using Element = T;
  static constexpr std::size_t longest = 1;
  static std::size_t length(const void *value) {
    return static_cast<const Optional<T> *>(value)->has_value() ? 1 : 0;
  }
  static void read(const void *value, SequenceCode::Visit visit, void *context) {
    const auto &optional = *static_cast<const Optional<T> *>(value);
    if (optional.has_value()) visit(context, untyped(optional.value()));
  }
  static void write(void *value, std::size_t length, SequenceCode::Visit visit, void *context) {
    auto &optional = *static_cast<Optional<T> *>(value);
    if (length == 0) return optional.reset();
    if (!optional.has_value()) optional.emplace();
    visit(context, untyped(optional.value()));
  }
};

template <class T>
concept HasKeys = requires { typename SequenceShape<T>::Key; };
template <class T>
concept HasMappedValues = requires { typename T::mapped_type; };

template <class T>
inline constexpr SequenceCode sequence_code{SequenceShape<T>::length,
                                            SequenceShape<T>::read,
                                            SequenceShape<T>::write,
                                            SequenceShape<T>::longest,
                                            HasKeys<T>,
                                            HasMappedValues<T>};

} // namespace es::detail

// The frame of a procedure: the locals that outlive a wait.
//
// ecc never works out the type of a local. The declaration stays where it was written, and the line after it
// hands `decltype` of the name to `LocalsOf::es_keep`, which records it under the local's number. The frame
// is defined after the function, from those records. So the types, bounds and live `#if` branches are C++'s
// own.
#pragma once

#include <es/detail/value_types.h>

#include <array>
#include <bit>
#include <utility>

namespace es::detail {

/// The value of an integer whose initialiser is a constant expression.
struct KnownValue {
  bool is_known = false;
  std::uint64_t bits = 0;
};

template <class T> constexpr KnownValue known_value(const T &value) {
  if constexpr ((std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) <= sizeof(std::uint64_t))
    return {true, static_cast<std::uint64_t>(value)};
  else
    return {};
}

template <class T, std::uint64_t Bits> inline constexpr T constant = static_cast<T>(Bits);

/// What a declaration says about a local. `Declared` is its `decltype`.
template <class Declared, bool InFrame, std::size_t Alignment, KnownValue Known = KnownValue{}>
struct LocalRecord {
  using Type = Declared;
  using Stored = std::conditional_t<InFrame, std::remove_cv_t<Declared>, char>;
  static constexpr std::size_t alignment = InFrame && Alignment > alignof(Stored) ? Alignment
                                                                                  : alignof(Stored);
  static constexpr bool es_is_constant = Known.is_known;
  static constexpr const std::remove_reference_t<Declared> *es_constant = [] {
    if constexpr (Known.is_known)
      return &constant<std::remove_cv_t<Declared>, Known.bits>;
    else
      return nullptr;
  }();
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <class Frame, int Id> struct LocalKey {
  friend auto record_of(LocalKey);
};
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// Instantiating this defines the friend above, which is how a type gets out of a function's body.
template <class Frame, int Id, class Record> struct Recorder {
  friend auto record_of(LocalKey<Frame, Id> /*key*/) { return Record{}; }
};

template <class Frame, int Id> using RecordOf = decltype(record_of(LocalKey<Frame, Id>{}));

template <class Frame, int Id> struct Slot {
  alignas(RecordOf<Frame, Id>::alignment) typename RecordOf<Frame, Id>::Stored value;
};

/// The base of each generated frame. It lists the locals that this build declares.
template <class Frame, int... Ids> struct Slots : Slot<Frame, Ids>... {
  void release([[maybe_unused]] int begin, [[maybe_unused]] int end) {
    // Compilers limit the length of a fold, but not that of an array.
    [[maybe_unused]] const bool each[] = {
        false, (Ids >= begin && Ids < end && (reset(static_cast<Slot<Frame, Ids> *>(this)->value), true))...};
  }
};

// These two must not be constexpr or deduce their results, so that they are instantiated after the frame.
template <class Frame, int Id> void *slot_address(void *frame) {
  return &reinterpret_cast<char &>(static_cast<Slot<Frame, Id> *>(static_cast<Frame *>(frame))->value);
}
template <class Frame> void release_slots(void *frame, int begin, int end) {
  static_cast<Frame *>(frame)->release(begin, end);
}

/// `auto [x] = Bound<T>{...}` declares a name for a local in the frame whose `decltype` is `T`, not `T &`.
template <class T> struct Bound {
  std::remove_reference_t<T> &es_value;

  template <std::size_t> auto &get() const { return es_value; }
};

template <class T> constexpr bool fits_frame() {
  using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
  return std::is_default_constructible_v<Element> && std::is_move_assignable_v<Element>;
}

template <class T> constexpr bool can_be_saved() {
  using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
  if constexpr (fits_frame<T>())
    return value_type<Element>.kind != ValueType::Kind::Opaque;
  else
    return false;
}

/// Whether it is numbers and text, in any nesting of containers.
constexpr bool is_inert(const ValueType &type, int depth = 0) {
  using Kind = ValueType::Kind;
  // A type may be its own element.
  if (type.kind == Kind::Array || type.kind == Kind::Sequence)
    return depth < 8 && is_inert(*type.element, depth + 1);
  return type.kind <= Kind::String;
}

/// An aggregate without a pointer, whose default member values run no code. Only such a one can be made from
/// bytes at compile time.
template <class T>
concept FlatAggregate =
    std::is_aggregate_v<T> && std::is_trivially_copyable_v<T> && sizeof(T) <= 4096 && requires {
      typename std::bool_constant<(void(T{}), void(std::bit_cast<T>(std::array<unsigned char, sizeof(T)>{})),
                                   true)>;
    };

/// Whether nothing can tell that a value was made in one place and then moved to another.
template <class T> constexpr bool moves_unnoticed() {
  using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
  if constexpr (!fits_frame<T>())
    return false;
  else if constexpr (std::is_scalar_v<Element> ||
                     (std::is_trivial_v<Element> && std::is_aggregate_v<Element>) || FlatAggregate<Element>)
    return true;
  else if constexpr (DeclaredEvent<Element>)
    return Element::es_traits::is_trivial;
  else
    return is_inert(value_type<Element>);
}

/// Whether a pointer to a local of this type, which `Source` initialises, is good after a wait.
template <class T, class Source> constexpr bool lasts() {
  if constexpr (std::is_reference_v<T>)
    return std::is_lvalue_reference_v<Source> &&
           std::is_convertible_v<std::remove_reference_t<Source> *, std::remove_reference_t<T> *>;
  else
    return moves_unnoticed<T>();
}

/// Whether the destructor does no more than give back memory.
template <class T, int Depth = 0> constexpr bool ends_unnoticed() {
  using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
  if constexpr (std::is_trivially_destructible_v<Element> || can_be_saved<T>())
    return true;
  else if constexpr (Depth > 8) // a type may be its own `value_type`
    return false;               // NOLINT(bugprone-branch-clone): the later tests must not be instantiated
  else if constexpr (
      requires {
        typename Element::allocator_type;
        typename Element::value_type;
      } ||
      requires(Element value) {
        value.max_size();
        typename Element::value_type;
      } ||
      requires(Element value) {
        value.has_value();
        typename Element::value_type;
      })
    return ends_unnoticed<typename Element::value_type, Depth + 1>();
  else if constexpr (requires {
                       typename Element::first_type;
                       typename Element::second_type;
                     })
    return ends_unnoticed<typename Element::first_type, Depth + 1>() &&
           ends_unnoticed<typename Element::second_type, Depth + 1>();
  else
    return false;
}

/// A procedure's way to its frame. Generated code has it as `es_locals`.
template <class Frame> class LocalsOf {
public:
  explicit LocalsOf(void *frame) : frame_(frame) {}

  /// Moves a local that has just been declared to the frame.
  template <int Id, class T, std::size_t Alignment = 1, KnownValue Known = KnownValue{}, class From,
            std::size_t = sizeof(Recorder<Frame, Id, LocalRecord<T, fits_frame<T>(), Alignment, Known>>)>
  void es_keep(From &declared) const {
    static_assert(fits_frame<T>(),
                  "a local that is used after a wait needs a default constructor and assignment");
    if constexpr (fits_frame<T>()) move_value(stored<Id, T>(), declared);
  }

  /// The same for one without an initialiser. The frame never holds an indeterminate value.
  template <int Id, class T, std::size_t Alignment = 1, class From,
            std::size_t = sizeof(Recorder<Frame, Id, LocalRecord<T, fits_frame<T>(), Alignment>>)>
  void es_keep_fresh(From &declared) const {
    if constexpr (fits_frame<T>() && std::is_trivially_default_constructible_v<std::remove_cv_t<T>>)
      reset(stored<Id, T>());
    else
      es_keep<Id, T, Alignment>(declared);
  }

  /// Moves a local that only pointers may reach after a wait, if it is plain data. Returns where it now is.
  template <int Id, class T, std::size_t Alignment, bool HasInitializer, KnownValue Known = KnownValue{},
            class From,
            std::size_t = sizeof(Recorder<Frame, Id, LocalRecord<T, moves_unnoticed<T>(), Alignment, Known>>)>
  Bound<T> es_reside(From &declared) const {
    if constexpr (!moves_unnoticed<T>())
      return {declared};
    else if constexpr (HasInitializer)
      es_keep<Id, T, Alignment, Known>(declared);
    else
      es_keep_fresh<Id, T, Alignment>(declared);
    if constexpr (moves_unnoticed<T>()) return {stored<Id, T>()};
  }

  template <int Id, class T = typename RecordOf<Frame, Id>::Type> Bound<T> es_bind() const {
    return {*static_cast<std::remove_reference_t<T> *>(slot_address<Frame, Id>(frame_))};
  }

  /// The scopes of the locals from `begin` up to `end` are over.
  void es_release(int begin, int end) const { release_slots<Frame>(frame_, begin, end); }

private:
  template <int Id, class T> std::remove_cv_t<T> &stored() const {
    return *static_cast<std::remove_cv_t<T> *>(slot_address<Frame, Id>(frame_));
  }

  void *frame_;
};

template <class Frame, int Id> constexpr Field local_field(const char *name) {
  return {name, &value_type<typename RecordOf<Frame, Id>::Stored>, slot_address<Frame, Id>};
}

template <class Frame> void construct_frame(void *memory) { new (memory) Frame(); }
template <class Frame> void destroy_frame(void *memory) { static_cast<Frame *>(memory)->~Frame(); }

template <class Frame> constexpr FrameType frame_type(std::span<const Local> locals) {
  FrameType type{sizeof(Frame), alignof(Frame), nullptr, nullptr, locals};
  if constexpr (!std::is_empty_v<Frame>) type.construct = construct_frame<Frame>;
  if constexpr (!std::is_trivially_destructible_v<Frame>) type.destroy = destroy_frame<Frame>;
  return type;
}

} // namespace es::detail

template <class T> struct std::tuple_size<es::detail::Bound<T>> : std::integral_constant<std::size_t, 1> {};
template <class T> struct std::tuple_element<0, es::detail::Bound<T>> {
  using type = T;
};

#pragma once

#include <es/reflection.h>
#include <es/vocabulary/geometry.h>

#include <new>
#include <type_traits>

/// The base of all events. One written by hand in C++ must override `MakeCopy`.
class CEntityEvent {
public:
  SLONG ee_slEvent;

  constexpr CEntityEvent(SLONG code) : ee_slEvent(code) {}
  CEntityEvent(const CEntityEvent &) = default;
  CEntityEvent &operator=(const CEntityEvent &) = default;
  virtual ~CEntityEvent() = default;

  /// A copy made with `new`.
  virtual CEntityEvent *MakeCopy();
  /// Null for an event that no .es file declares.
  virtual const es::EventType *es_event_type() const;
};

namespace es::detail {

/// Makes a value what `T()` is. A constant stays as it is.
template <class T> void reset(T &value) {
  if constexpr (std::is_array_v<T>) {
    for (auto &element : value) detail::reset(element);
  } else if constexpr (std::is_move_assignable_v<T>) {
    value = T();
  } else if constexpr (!std::is_const_v<T>) {
    value.~T();
    ::new (static_cast<void *>(&reinterpret_cast<char &>(value))) T();
  }
}

} // namespace es::detail

/// Gives a member of a new event its value: zero, empty or null, but for the overloads below.
template <class T> void ClearToDefault(T &value) { es::detail::reset(value); }
inline void ClearToDefault(COLOR &colour) { colour = 0xFFFFFFFF; }
inline void ClearToDefault(FLOAT3D &vector) { vector = FLOAT3D(0, 1, 0); }
inline void ClearToDefault(FLOATplane3D &plane) { plane = FLOATplane3D(FLOAT3D(0, 1, 0), 0); }

namespace es {
namespace detail {

template <class E, SLONG Code, class... Members> struct EventTraits {
  using Event = E;
  static constexpr SLONG code = Code;
  /// Copying cannot fail and destroying does nothing.
  static constexpr bool is_trivial = (std::is_trivially_copyable_v<Members> && ...);
};

/// A class that ecc generated from an `event`, rather than one derived from such a class by hand.
template <class E>
concept DeclaredEvent = std::is_same_v<E, typename E::es_traits::Event>;

constexpr std::size_t aligned_size(std::size_t size) {
  return (size + alignof(std::max_align_t) - 1) & ~(alignof(std::max_align_t) - 1);
}

} // namespace detail

/// The name that a script gave the event, or its code in hexadecimal.
std::string event_name(const CEntityEvent &event);

} // namespace es

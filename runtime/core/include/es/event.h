#pragma once

#include <es/reflection.h>
#include <es/vocabulary/geometry.h>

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
  virtual CEntityEvent *MakeCopy() { return new CEntityEvent(*this); }
  /// Null for an event that no .es file declares.
  virtual const es::EventType *es_event_type() const { return nullptr; }
};

/// Gives a member of a new event its value: zero, empty or null, but for the overloads below.
template <class T> void ClearToDefault(T &value) { value = T(); }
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

// Creating an entity and starting it in one step.
#pragma once

#include <es/detail/carrier.h>
#include <es/ref.h>

namespace es::detail {

/// A new entity at the placement of `caller`, not initialised yet.
CEntity *create_beside(CEntity &caller, const EntityClass &type);

/// Runs `Main` of a new entity, which that may destroy.
template <class T, class... Arguments> Ref<T> start(T *created, Arguments &&...arguments) {
  if constexpr (requires { T::es_arguments_Main(static_cast<Arguments &&>(arguments)...); }) {
    Ref<T> held(created);
    static_cast<CEntity *>(created)->Initialize(
        Carrier(T::es_arguments_Main(static_cast<Arguments &&>(arguments)...)));
    return held;
  } else {
    constexpr bool fits =
        sizeof...(Arguments) <= 1 && (std::is_convertible_v<Arguments, const CEntityEvent &> && ...);
    static_assert(
        fits, "these arguments do not fit the Main of this class; a classic one takes one event, or none");
    Ref<T> held(created);
    if constexpr (fits) static_cast<CEntity *>(created)->Initialize(arguments...);
    return held;
  }
}

template <class T, class... Arguments> Ref<T> spawn(CEntity &caller, Arguments &&...arguments) {
  return detail::start(static_cast<T *>(create_beside(caller, T::es_class)),
                       static_cast<Arguments &&>(arguments)...);
}

} // namespace es::detail

// How scripts reach the host's own objects without a global.
#pragma once

#include <es/detail/type_key.h>

#include <cstddef>
#include <type_traits>

namespace es {
namespace detail {

struct ContextType {
  std::string_view name;
  std::size_t size;
};

template <class T> inline constexpr ContextType context_type{type_name<T>(), sizeof(T)};

void *find_context(const ContextType &type, bool is_required);

} // namespace detail

/// What the host gave to `World::set_context` as a `T`, for the world whose code is running. It is a script
/// error if there is none.
template <class T> T &context() {
  return *static_cast<T *>(detail::find_context(detail::context_type<std::remove_cv_t<T>>, true));
}

/// The same, or null if there is none.
template <class T> T *find_context() {
  return static_cast<T *>(detail::find_context(detail::context_type<std::remove_cv_t<T>>, false));
}

} // namespace es

// The one copy of fmt's formatting code. Header-only, every file would compile its own, which doubles the
// time of a build; and Debian has only a shared library, which ecc must not need.
// The functions named here are internals of fmt 9, so the build uses any other version header-only.
#ifndef FMT_HEADER_ONLY
#define FMT_HEADER_ONLY
#include <fmt/format.h>

#include <tuple>

namespace ecc {

/// Taking their addresses makes the compiler emit them.
extern const auto kFmtFunctions =
    std::tuple(static_cast<std::string (*)(fmt::string_view, fmt::format_args)>(&fmt::vformat),
               &fmt::detail::assert_fail, &fmt::detail::throw_format_error);

} // namespace ecc
#endif

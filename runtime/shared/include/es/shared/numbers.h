// Numbers from text, whatever the locale.
#pragma once

#include <charconv>

namespace es::detail {

/// What `std::from_chars` does, for the standard libraries that have it only for integers: libc++ before 20.
std::from_chars_result read_real(const char *first, const char *last, float &number);
std::from_chars_result read_real(const char *first, const char *last, double &number);
std::from_chars_result read_real(const char *first, const char *last, long double &number);

/// `std::from_chars`, with every standard library.
template <class T, class... Base>
std::from_chars_result read_number(const char *first, const char *last, T &number, Base... base) {
  if constexpr (requires { std::from_chars(first, last, number, base...); })
    return std::from_chars(first, last, number, base...);
  else
    return read_real(first, last, number);
}

} // namespace es::detail

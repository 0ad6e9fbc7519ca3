#include <es/shared/numbers.h>

#include <es/shared/text.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

namespace es::detail {
namespace {

/// Takes from the front of a text the parts of a number.
class NumberText {
public:
  explicit NumberText(std::string_view text) : rest_(text) {}

  const char *place() const { return rest_.data(); }

  /// `word` is in lower case, and the text in any.
  bool take(std::string_view word) {
    if (to_lower(rest_.substr(0, word.size())) != word) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::string_view take_any_of(std::string_view characters) {
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(run.size());
    return run;
  }

  std::string_view take_digits() { return take_any_of("0123456789"); }

  /// An `e` without digits is no part of the number.
  std::int64_t take_exponent() {
    NumberText ahead = *this;
    if (!ahead.take("e")) return 0;
    const bool is_negative = !ahead.take("+") && ahead.take("-");
    const std::string_view digits = ahead.take_digits();
    if (digits.empty()) return 0;
    *this = ahead;
    // It stays so if it is too large to read.
    std::int32_t magnitude = std::numeric_limits<std::int32_t>::max();
    std::from_chars(digits.data(), digits.data() + digits.size(), magnitude);
    return is_negative ? -magnitude : magnitude;
  }

  void skip_payload_of_nan() {
    NumberText ahead = *this;
    if (!ahead.take("(")) return;
    ahead.take_any_of("0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (ahead.take(")")) *this = ahead;
  }

private:
  std::string_view rest_;
};

template <class T>
std::from_chars_result read_with(T (*convert)(const char *, char **), std::string_view whole, T &number) {
  NumberText text(whole);
  const T sign = text.take("-") ? -1 : 1;
  T magnitude = std::numeric_limits<T>::infinity();
  if (text.take("nan")) {
    text.skip_payload_of_nan();
    magnitude = std::numeric_limits<T>::quiet_NaN();
  } else if (!text.take("infinity") && !text.take("inf")) {
    std::string digits(text.take_digits());
    const std::string_view fraction = text.take(".") ? text.take_digits() : "";
    digits += fraction;
    if (digits.empty()) return {std::to_address(whole.begin()), std::errc::invalid_argument};
    // Without its point, a number reads the same in every locale.
    const std::int64_t exponent = text.take_exponent() - std::ssize(fraction);
    magnitude = convert((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
    if (std::isinf(magnitude) || (magnitude == 0 && digits.find_first_not_of('0') != std::string::npos))
      return {text.place(), std::errc::result_out_of_range};
  }
  number = std::copysign(magnitude, sign);
  return {text.place(), std::errc()};
}

} // namespace

std::from_chars_result read_real(const char *first, const char *last, float &number) {
  return read_with<float>(std::strtof, {first, last}, number);
}

std::from_chars_result read_real(const char *first, const char *last, double &number) {
  return read_with<double>(std::strtod, {first, last}, number);
}

std::from_chars_result read_real(const char *first, const char *last, long double &number) {
  return read_with<long double>(std::strtold, {first, last}, number);
}

} // namespace es::detail

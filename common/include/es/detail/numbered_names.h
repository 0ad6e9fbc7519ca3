// `[[was("m_box{0}")]]` on an array: its elements were the properties m_box0, m_box1 and so on.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace es::detail {

/// A former name with the number of the first element in braces.
struct NumberedName {
  std::string_view before;
  std::size_t first = 0;
  std::string_view after;

  /// Nothing if the text has another form.
  static std::optional<NumberedName> parse(std::string_view text) {
    const std::size_t open = text.find('{');
    const std::size_t close = text.find('}');
    if (open == std::string_view::npos || close == std::string_view::npos || close < open)
      return std::nullopt;
    const std::optional<std::size_t> first = number_in(text.substr(open + 1, close - open - 1));
    if (!first) return std::nullopt;
    return NumberedName{text.substr(0, open), *first, text.substr(close + 1)};
  }

  /// The index of the element that had this name, however long the array is.
  std::optional<std::size_t> index_of(std::string_view name) const {
    if (name.size() <= before.size() + after.size() || !name.starts_with(before) || !name.ends_with(after))
      return std::nullopt;
    const std::optional<std::size_t> number =
        number_in(name.substr(before.size(), name.size() - before.size() - after.size()));
    return number && *number >= first ? std::optional(*number - first) : std::nullopt;
  }

private:
  static std::optional<std::size_t> number_in(std::string_view digits) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number)
                                                                        : std::nullopt;
  }
};

/// The element of an array with this former name that a saved property goes to, if any.
inline std::optional<std::size_t> element_named(std::string_view former_name, std::string_view saved_name,
                                                std::size_t length) {
  const std::optional<NumberedName> pattern = NumberedName::parse(former_name);
  const std::optional<std::size_t> index = pattern ? pattern->index_of(saved_name) : std::nullopt;
  return index && *index < length ? index : std::nullopt;
}

} // namespace es::detail

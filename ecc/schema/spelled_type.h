#pragma once

#include <es/detail/conversion.h>

#include <string>
#include <vector>

namespace ecc::schema {

/// What the spelling of a type tells about the way in which it is saved.
struct SpelledType {
  explicit SpelledType(std::string_view spelling);

  /// Of the elements, if it is an array. Aliases have one name.
  std::string name;
  /// Such as `[2][3]`. A geometric type is an array of its numbers.
  std::string bounds;
  /// What the name stands for on one machine or another. Empty if it is no known number.
  std::vector<es::detail::NumberType> numbers;
};

} // namespace ecc::schema

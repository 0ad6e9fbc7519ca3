#pragma once

#include <es/detail/conversion.h>

#include <string>
#include <vector>

namespace ecc::schema {

/// What the spelling of a type tells about the way in which it is saved.
struct SpelledType {
  explicit SpelledType(std::string_view spelling, int depth = 0);

  bool isSequence() const;

  /// Of the elements, if it is an array. Aliases have one name.
  std::string name;
  /// Such as `[2][3]`. A geometric type is an array of its numbers, and so is a `std::array`.
  std::string bounds;
  /// What the name stands for on one machine or another. Empty if it is no known number.
  std::vector<es::detail::NumberType> numbers;
  /// Of `std::vector`, which also stands for a deque, `std::set`, `std::optional`, `std::pair` and `es::Ref`,
  /// which also stands for `CEntityPointer`. That of `std::map` is one pair. Other templates are only names.
  std::vector<SpelledType> arguments;
};

} // namespace ecc::schema

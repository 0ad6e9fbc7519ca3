#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ecc::model {

/// File ids such as `010` are decimal. Property and component ids follow C++, where that is octal.
enum class LeadingZero : std::uint8_t { Decimal, Octal };

/// Returns nothing for a number that is no integer or does not fit.
inline std::optional<std::uint64_t> parseWrittenId(std::string_view literal, LeadingZero leadingZero) {
  std::string digits = llvm::StringRef(literal).rtrim("uUlL").str();
  std::erase(digits, '\'');
  const bool prefixed = digits.find_first_of("xXbB") == 1;
  std::uint64_t value = 0;
  if (llvm::StringRef(digits).getAsInteger(prefixed || leadingZero == LeadingZero::Octal ? 0 : 10, value))
    return std::nullopt;
  return value;
}

} // namespace ecc::model

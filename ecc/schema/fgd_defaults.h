// The defaults of properties, as far as an FGD can hold them.
#pragma once

#include "lex/tokens.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace ecc::schema {

/// A C++ expression in a script.
struct Written {
  const Tokens &tokens;
  TokenRange range;
};

/// `kind` is that of a property's type on the native target.
bool isSinglePrecision(std::string_view kind);

/// The default with any quotes that the format wants. An editor may write it into a level, so it is empty
/// unless the loader would read back exactly the value that the C++ has.
std::string defaultOf(std::string_view kind, const Written &value);

/// The value of an expression of whole numbers, `names`, `|`, `<<` and parentheses. Nothing for any other.
std::optional<std::uint32_t> bitsOf(const Written &value, const std::map<std::string_view, unsigned> &names);

} // namespace ecc::schema

#pragma once

#include "lex/tokens.h"

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ecc {

/// What a look at a file's C++ blocks and directives tells, without parsing C++ or opening a header.
struct CppNames {
  explicit CppNames(const Tokens &tokens);

  /// Macros, and the names that the blocks declare outside any braces.
  std::unordered_set<std::string_view> declared;
  std::unordered_set<std::string_view> enums;
  /// From each plain alias to the type that it finally stands for.
  std::unordered_map<std::string, std::string> aliases;
  /// For each macro, the names in its replacement that are neither its parameters nor declared by it.
  std::unordered_map<std::string_view, std::vector<std::string_view>> macros;
  /// The text between the quotes of each `#include "..."`.
  std::vector<std::string_view> quotedIncludes;
};

} // namespace ecc

#pragma once

#include "lex/tokens.h"

#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ecc {

/// One `#define`. The views point into the file that has it.
struct Macro {
  bool takesArguments = false;
  /// The last parameter takes all the remaining arguments.
  bool isVariadic = false;
  std::vector<std::string_view> parameters;
  /// The tokens of the replacement, with `##` as one.
  std::vector<std::string_view> body;

  bool operator==(const Macro &) const = default;
};

struct Include {
  std::string_view path;
  bool isQuoted = false;
};

/// What a look at C++ text tells, without parsing it. Every `#if` is taken to go both ways.
struct CppNames {
  /// Reads a script's C++ blocks and directives.
  explicit CppNames(const Tokens &tokens);

  /// Adds what plain C++ declares.
  void read(const Tokens &code);

  /// Macros, and the names that are declared outside any braces.
  std::unordered_set<std::string_view> declared;
  /// Classes, enums and aliases, at any depth.
  std::unordered_set<std::string_view> types;
  std::unordered_set<std::string_view> enums;
  std::unordered_set<std::string_view> typesWithDestructors;
  /// The variables outside any braces that are pointers.
  std::unordered_set<std::string_view> pointers;
  /// The numbers outside any braces that are evidently constant expressions.
  std::unordered_set<std::string_view> constants;
  /// From each plain alias to the type that it finally stands for.
  std::unordered_map<std::string, std::string> aliases;
  /// The different definitions of each macro.
  std::unordered_map<std::string_view, std::vector<Macro>> macros;
  std::vector<Include> includes;
  /// The text between the quotes of each `#include "..."`.
  std::vector<std::string_view> quotedIncludes;
};

/// What a preprocessor line includes, given its words. Nothing if it is another line, or a macro names the
/// file.
std::optional<Include> includeOf(const Tokens &words);

/// The tokens of a preprocessor line after its `#`.
Tokens wordsOfDirective(const Tokens &tokens, TokenIndex directive);

} // namespace ecc

#pragma once

#include "lex/tokens.h"

#include <deque>
#include <string>
#include <vector>

namespace ecc::model {

/// One declaration or preprocessor line of a C++ block, outside any braces but those of namespaces.
struct BlockItem {
  enum class Kind : std::uint8_t {
    /// A type, alias, template or constant, or a function that is inline: it means the same in a header.
    Portable,
    StaticFunction,
    /// A function that other files can call, given `declaration`.
    Function,
    /// A variable or a function that only the .cpp can have.
    Private,
    UsingNamespace,
    Macro, ///< `#define`, `#undef`, or a pragma that saves or restores one
    Include,
    Packing,
    Conditional, ///< `#if`, `#else`, `#endif` and their like
    Other,
  };
  static constexpr std::size_t kNone = SIZE_MAX;

  Kind kind = Kind::Other;
  const Tokens *code = nullptr;
  TokenRange range;
  /// The words after the `#` of a preprocessor line.
  const Tokens *words = nullptr;
  std::vector<std::string_view> names;
  /// The parameters of an operator or the arguments of a specialisation, whose types it belongs with.
  TokenRange subjects;
  /// `struct Name;` or a function's prototype, if there can be one.
  std::string declaration;
  /// The default arguments in that prototype, each with its `=`. C++ allows them only once.
  std::vector<TokenRange> defaults;
  /// For an operator, the first token after that word.
  std::string_view symbol;
  /// The initialiser of a `const` variable, which need not be a constant expression.
  TokenRange initializer;
  /// `namespace a { namespace b { `, and the names in it.
  std::string opening;
  std::vector<std::string_view> namespaces;
  /// A `Packing` that goes back to an earlier value.
  bool endsPacking = false;
  /// The item that a preprocessor line stands inside of.
  std::size_t owner = kNone;
  /// The `#if` that a `Conditional` belongs to, and for the rest the innermost one around it.
  std::size_t condition = kNone;
  /// For an `#if`: the one around it, and its own `#else` and `#endif` lines.
  std::size_t outerCondition = kNone;
  std::vector<std::size_t> branches;
};

struct BlockItems {
  std::vector<BlockItem> items;
  /// What the items point to.
  std::deque<Tokens> scans;
};

/// Reads `blocks`, which are tokens of the script, as one text.
BlockItems readBlockItems(const Tokens &tokens, const std::vector<TokenIndex> &blocks);

} // namespace ecc::model

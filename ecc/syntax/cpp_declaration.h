#pragma once

#include "lex/tokens.h"

#include <optional>
#include <string>
#include <vector>

/// Recognises C++ declarations by their shape alone, as far as ecc needs: which names they introduce and
/// whether a value of that type could be stored.
namespace ecc::syntax {

struct Declarator {
  TokenIndex name = kNoToken;
  /// From the first `*` or the name to the end of the initialiser.
  TokenRange range;
  /// All the `[...]` after the name.
  TokenRange bounds;
  /// With its `=`, parentheses or braces.
  TokenRange initializer;
  bool isPointer = false;
  bool isReference = false;
};

struct Declaration {
  enum class Kind : std::uint8_t {
    Automatic,
    Static,
    /// Has no run-time identity, so saying it twice is harmless: a type, an alias, a `constexpr` value.
    CompileTime,
  };

  Kind kind = Kind::Automatic;
  TokenRange range;
  /// Everything before the first declarator.
  TokenRange specifiers;
  /// The specifiers without `const`, `static` and the like, separated by single spaces.
  std::string type;
  bool isConst = false;
  bool isConstexpr = false;
  bool definesType = false;
  std::vector<Declarator> declarators;
  /// Types, aliases and enumerators.
  std::vector<TokenIndex> otherNames;
};

/// `range` may end in a semicolon. Returns nothing for an expression.
std::optional<Declaration> parseDeclaration(const Tokens &tokens, TokenRange range);

/// `typedef A B;` or `using B = A;`, where A is a name or a few words.
struct PlainAlias {
  std::string_view name;
  std::string type;
};

std::optional<PlainAlias> plainAliasAt(const Tokens &tokens, TokenIndex at);

/// The token after the `<...>` that starts at `at`, or `kNoToken` if that does not look like template
/// arguments.
TokenIndex skipTemplateArguments(const Tokens &tokens, TokenIndex at);

/// The token after a template parameter list, whose default arguments `skipTemplateArguments` would refuse.
TokenIndex skipTemplateParameters(const Tokens &tokens, TokenRange range);

/// The next comma that separates list items, passing over brackets and template arguments, or `range.end`.
TokenIndex findListComma(const Tokens &tokens, TokenRange range);

/// `int`, `unsigned` and the other words that make up a fundamental type, `auto` and `void` included.
bool isFundamentalTypeWord(std::string_view word);

/// A keyword that can start an expression or a statement, so that the name after it is a use.
bool isExpressionKeyword(std::string_view word);

} // namespace ecc::syntax

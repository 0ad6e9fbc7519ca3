#pragma once

#include "lex/tokens.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

/// Recognises C++ declarations, as far as ecc needs: which names they introduce, and how long those last.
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
  /// `initializer` is then its parameters.
  bool isFunction = false;
  /// One name of a structured binding, or a member of an anonymous union.
  bool isPart = false;
};

struct Declaration {
  enum class Kind : std::uint8_t {
    Automatic,
    Static,
    /// Nothing of it runs: a type, an alias, a function, a `constexpr` value.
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
  bool isTypedef = false;
  std::vector<Declarator> declarators;
  /// Types, aliases and enumerators.
  std::vector<TokenIndex> otherNames;
};

/// Whether a name is known to be that of a type. Without this, `T (x);` is a call and `T x(U);` a variable.
using IsType = std::function<bool(std::string_view)>;

enum class DeclarationPlace : std::uint8_t {
  Statement, ///< a reference needs an initialiser, so `stream & x;` is an expression
  Condition, ///< every variable needs `=` or braces
  Parameter, ///< also a member, and the variable of a `catch` or of a range-based `for`
};

/// `range` may end in a semicolon. Returns nothing for an expression.
std::optional<Declaration> parseDeclaration(const Tokens &tokens, TokenRange range, const IsType &isType = {},
                                            DeclarationPlace place = DeclarationPlace::Parameter);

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

/// A keyword of C++ that can stand in a declaration or an expression, and so names nothing.
bool isReservedWord(std::string_view word);

/// A keyword that can start an expression or a statement, so that the name after it is a use.
bool isExpressionKeyword(std::string_view word);

/// Whether an initialiser is `= expression` without a lambda, so that `decltype` can be asked about it.
bool canBeRepeated(const Tokens &tokens, TokenRange initializer);

} // namespace ecc::syntax

#pragma once

#include "syntax/cpp_declaration.h"

#include <functional>
#include <unordered_map>

namespace ecc::syntax {

/// A name that C++ looks up in the scopes around a piece of code.
struct NameUse {
  TokenIndex at = kNoToken;
  /// The innermost open bracket, or `kNoToken`.
  TokenIndex bracket = kNoToken;
  bool inLambda = false;
  /// As in `struct Name` and `Name::`, where variables do not count.
  bool needsType = false;
};

/// Finds the uses of names in C++ that ecc does not take apart. It leaves out members, labels, and the names
/// that lambdas, local classes and inner blocks declare for themselves.
class NameUseFinder {
public:
  NameUseFinder(const Tokens &tokens, IsType isType, std::function<void(const NameUse &)> onUse)
      : tokens_(tokens), isType_(std::move(isType)), onUse_(std::move(onUse)) {}

  void inExpression(TokenRange code) { expression(code, {}); }
  /// `onOutermost` gets each statement that would declare into the scope around the code, in its turn.
  void inStatements(TokenRange code, const std::function<void(TokenRange)> &onOutermost);

private:
  void expression(TokenRange code, NameUse place);
  void statements(TokenRange code, NameUse place, const std::function<void(TokenRange)> &onOutermost = {});
  /// Each returns the token after what it has read, or `at` if that does not start there.
  TokenIndex lambda(TokenIndex at, TokenRange code, NameUse place);
  TokenIndex header(TokenIndex at, TokenRange code, NameUse place);
  TokenIndex function(TokenRange statement, NameUse place);

  void declarationOrExpression(TokenRange code, TokenIndex scopeEnd, NameUse place);
  void parameters(TokenRange list, TokenIndex scopeEnd, NameUse place);
  void declareMembers(TokenRange body);
  void declare(TokenIndex name, TokenIndex scopeEnd);
  void name(TokenIndex at, NameUse place);
  TokenIndex endOfStatement(TokenRange code) const;

  const Tokens &tokens_;
  IsType isType_;
  std::function<void(const NameUse &)> onUse_;
  /// For each name that the code has declared, the end of its scope.
  std::unordered_map<std::string_view, TokenIndex> ownUntil_;
};

} // namespace ecc::syntax

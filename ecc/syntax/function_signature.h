#pragma once

#include "lex/tokens.h"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace ecc::syntax {

/// The parts of a member function's head that differ between its declaration in the class and its definition
/// outside.
struct FunctionSignature {
  /// The first token of the name: the identifier, `~` or `operator`.
  TokenIndex name = kNoToken;
  /// What stands before the name, which outside the class is not in its scope. The name is the token at the
  /// end. There is one for each branch of an `#if` that gives the function another head.
  std::vector<TokenRange> leadingParts;
  /// With the parentheses.
  TokenRange parameters;
  /// From the colon of a constructor's initialiser list, or the `try` of a function-try-block, to the body.
  TokenRange initializers;
  /// `export`, which is the language's own.
  TokenIndex exportKeyword = kNoToken;
  /// The `void` that classic code writes before a constructor or destructor.
  TokenIndex placeholderResult = kNoToken;
  /// `virtual`, `static`, `override`, default arguments and whatever else only the declaration may have.
  std::vector<TokenRange> declarationOnly;
  TokenIndex inlineKeyword = kNoToken;
  bool returnsVoid = false;
  /// It cannot be defined as `Class::Name`: a friend, or a function whose name is hidden in a macro.
  bool staysInClass = false;
  /// Callers need to see the body: a template, a `constexpr` function or a deduced result.
  bool needsVisibleBody = false;
  /// A default that cannot be taken out of the head, and so forbids a definition outside the class.
  TokenIndex inseparableDefault = kNoToken;
};

/// What is known around a function's head.
struct HeadContext {
  std::string_view className;
  /// Decides between `Type Name(...) MACRO(...)` and `MACRO RESULT(...) Name(...)`. In doubt it is the first.
  std::function<bool(std::string_view)> isMacro;
};

/// Returns nothing if `head` declares something other than a function.
std::optional<FunctionSignature> parseFunctionSignature(const Tokens &tokens, TokenRange head,
                                                        const HeadContext &context);

/// Whether `parseFunctionSignature` gives anything, which does not depend on the context.
bool declaresFunction(const Tokens &tokens, TokenRange head);

} // namespace ecc::syntax

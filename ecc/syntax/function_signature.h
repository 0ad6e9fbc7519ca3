#pragma once

#include "lex/tokens.h"

#include <optional>
#include <vector>

namespace ecc::syntax {

/// The parts of a member function's head that differ between its declaration in the class and its definition
/// outside.
struct FunctionSignature {
  /// The first token of the name: the identifier, `~` or `operator`.
  TokenIndex name = kNoToken;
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
  bool isFriend = false;
  /// Callers need to see the body: a template, a `constexpr` function or a deduced result.
  bool needsVisibleBody = false;
};

/// Returns nothing if `head` declares something other than a function.
std::optional<FunctionSignature> parseFunctionSignature(const Tokens &tokens, TokenRange head,
                                                        std::string_view className);

} // namespace ecc::syntax

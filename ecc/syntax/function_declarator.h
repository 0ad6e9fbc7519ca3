#pragma once

#include "syntax/function_signature.h"

/// Finds a function's name in its head, by C++'s rules for declarators and without knowing which words are
/// types.
namespace ecc::syntax {

struct FunctionDeclarator {
  TokenIndex name = kNoToken;
  /// The `(` of the function's own parameters.
  TokenIndex parameters = kNoToken;
  /// Where qualifiers such as `override` can start: after the parameters, or after the parentheses around
  /// them.
  TokenIndex end = kNoToken;
  /// It has no result type and is no constructor, so what looks like its name is a macro.
  bool isMacroCall = false;
};

std::optional<FunctionDeclarator> findFunctionDeclarator(const Tokens &tokens, TokenRange head,
                                                         const HeadContext &context);

/// The token after the `<...>` at the start of the range, in which each `<` opens another list.
TokenIndex skipAngleBrackets(const Tokens &tokens, TokenRange range);

} // namespace ecc::syntax

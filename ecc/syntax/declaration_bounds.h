#pragma once

#include "lex/tokens.h"

/// Where the declarations of a namespace or a class begin and end.
namespace ecc::syntax {

/// The parameters of the function that `range` starts to declare, or `kNoToken`.
TokenIndex findParameters(const Tokens &code, TokenRange range);

TokenIndex afterTemplateHeads(const Tokens &code, TokenRange range);

/// Whether a `namespace` or an `extern "C"` block starts here.
bool opensScope(const Tokens &code, TokenIndex at);

/// The end of the declaration or the preprocessor line that starts at `range.begin`. A function's ends with
/// its body.
TokenIndex endOfDeclaration(const Tokens &code, TokenRange range);

} // namespace ecc::syntax

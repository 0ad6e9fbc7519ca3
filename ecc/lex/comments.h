#pragma once

#include "lex/tokens.h"

#include <string>

namespace ecc {

/// The comment that stands directly above the line which a token starts, without its marks, as one line of
/// UTF-8. A blank line, or a rule such as `//------`, ends it. It is empty if there is none.
std::string commentAbove(const Tokens &tokens, TokenIndex token);

} // namespace ecc

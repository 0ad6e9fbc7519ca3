#pragma once

#include "lex/tokens.h"

#include <string>
#include <string_view>
#include <vector>

namespace ecc {

/// The lines of the comments that stand directly above the line which a token starts, without their marks. A
/// blank line, a rule such as `//------`, or code that has been switched off ends them.
std::vector<std::string_view> commentLinesAbove(const Tokens &tokens, TokenIndex token);

/// The same as one line of UTF-8, which is empty if there is no such comment.
std::string commentAbove(const Tokens &tokens, TokenIndex token);

} // namespace ecc

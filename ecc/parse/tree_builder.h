#pragma once

#include "diagnostics/diagnostics.h"
#include "syntax/tree.h"

namespace antlr4 {
class ParserRuleContext;
} // namespace antlr4

namespace ecc {

/// Turns the parse tree of a file without syntax errors into the syntax tree. Reports what is wrong inside
/// terminals that the grammar takes whole, such as a procedure's parameter.
syntax::File buildTree(const antlr4::ParserRuleContext &file, const Tokens &tokens, Diagnostics &diagnostics);

} // namespace ecc

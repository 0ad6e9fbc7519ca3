#pragma once

#include "EsParser.h"
#include "diagnostics/diagnostics.h"
#include "syntax/tree.h"

namespace ecc {

/// Turns the labelled parts of the grammar's rules into the syntax tree, and reports what the grammar allows
/// only so that it can get a message of its own.
///
/// After a syntax error any part may be missing. A declaration is kept if it has its name, and a statement
/// that is not whole becomes a `Simple` one.
syntax::File buildTree(const grammar::EsParser::FileContext &file, const Tokens &tokens,
                       Diagnostics &diagnostics);

} // namespace ecc

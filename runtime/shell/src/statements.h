// Both functions throw `Refusal`.
#pragma once

#include "symbols.h"

namespace es::shell::detail {

/// Reads the one declaration that `DeclareSymbol` is given. The result is bound to nothing.
Symbol parse_declaration(std::string_view text, SymbolTable &symbols);

/// Checks all the statements, and only then runs them, up to the first that fails.
void run_statements(std::string_view text, SymbolTable &symbols);

} // namespace es::shell::detail

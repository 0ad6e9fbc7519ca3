// What a rename may do. The places that it changes are found as references are.
#pragma once

#include "lsp/features.h"

namespace ecc::lsp {

/// Throws `Refusal` unless there is a symbol, and ecc can find all that depends on its name.
void checkRenamable(const std::optional<Symbol> &symbol);

/// Throws `Refusal` if the new name is no identifier, or would change what some name means.
void checkNewName(const Symbol &symbol, const std::string &newName, const FileSearch &search);

/// Inserts a `[[was]]` with this name at the declaration. It is nothing if no save holds the symbol's name,
/// if the symbol has that attribute, or if it cannot have one.
std::optional<QuickFix> formerNameFor(Project &project, const Symbol &symbol, const std::string &formerName);

} // namespace ecc::lsp

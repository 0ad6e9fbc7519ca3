// The answers to an editor's requests about one file.
#pragma once

#include "lsp/places.h"
#include "lsp/symbols.h"

namespace ecc::lsp {

/// Calls back with each file of the workspace that contains a text.
using FileSearch = std::function<void(std::string_view text, const std::function<void(Resolver &)> &visit)>;

/// Markdown.
std::string describeSymbol(Project &project, const Symbol &symbol, const FileSearch &search);

/// `files` are the candidates for a `uses` line.
json::Array complete(Project &project, Resolver &resolver, std::uint32_t offset,
                     const std::vector<std::string> &files);

json::Array outline(const model::Module &module);
/// The protocol's number for the icon.
int symbolKindOf(Symbol::Kind kind);

/// Throws `Refusal` unless the symbol is a procedure that can be renamed.
void checkRenamable(const std::optional<Symbol> &symbol);
/// The places to change. Throws `Refusal` if the new name is no identifier, or would change what some name
/// means.
std::vector<Span> placesToRename(const Symbol &symbol, const std::string &newName, const FileSearch &search);

struct QuickFix {
  std::string title;
  Span span;
  std::string text;
};

std::optional<QuickFix> quickFixFor(const Diagnostic &diagnostic, const model::Module &module,
                                    const FileSearch &search);

} // namespace ecc::lsp

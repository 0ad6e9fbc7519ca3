// The answers to an editor's requests about one file.
#pragma once

#include "lsp/places.h"
#include "lsp/symbols.h"

namespace ecc::lsp {

/// Calls back with each file of the workspace that contains a text.
using FileSearch = std::function<void(std::string_view text, const std::function<void(Resolver &)> &visit)>;

/// Markdown.
std::string describeSymbol(Project &project, const Symbol &symbol, const FileSearch &search);

/// The members of other classes that override a procedure or a function, directly or not.
std::vector<Symbol> overridesOf(const Symbol &symbol, const FileSearch &search);

struct Completions {
  json::Array items;
  /// Any C++ may stand there, so the list is not whole.
  bool isInCpp = false;
  /// What an item replaces.
  Span typed;
};

/// `files` are the candidates for a `uses` line.
Completions complete(Project &project, Resolver &resolver, std::uint32_t offset,
                     const std::vector<std::string> &files);

json::Array outline(const model::Module &module);
/// The protocol's number for the icon.
int symbolKindOf(Symbol::Kind kind);

json::Object semanticLegend();
/// Five numbers for each, as the protocol has them.
json::Array semanticTokens(Resolver &resolver);
json::Array foldingRanges(const model::Module &module, std::size_t most);

struct QuickFix {
  std::string title;
  Span span;
  std::string text;
};

std::optional<QuickFix> quickFixFor(const Diagnostic &diagnostic, const model::Module &module,
                                    const FileSearch &search);

} // namespace ecc::lsp

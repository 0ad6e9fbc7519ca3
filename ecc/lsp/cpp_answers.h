// Turns what clangd says about a view into what an editor is told about the script.
#pragma once

#include "lsp/cpp_view.h"
#include "lsp/features.h"

namespace ecc::lsp {

/// A text of clangd's, in which the names that stand for the script's are the script's.
std::string inScriptWords(std::string text);

/// The script's text behind a range of a view.
std::optional<Span> sourceOf(const CppView &view, const json::Value &range);

/// It is null if the hover is about scaffolding. Lines that name `hiddenFolder` are left out.
json::Value translateHover(const json::Value &hover, const CppView &view, const std::string &hiddenFolder);
json::Value translateSignatures(const json::Value &help, const CppView &view);
/// Adds clangd's items after ecc's own, but for those of the same names. They replace what `typed` is.
void addCompletions(const json::Value &list, const CppView &view, const json::Value &typed,
                    json::Array &items);

} // namespace ecc::lsp

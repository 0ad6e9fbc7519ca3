// The protocol's ways to name files and positions. Its columns count UTF-16 code units.
#pragma once

#include "lsp/transport.h"
#include "source/source_file.h"

namespace ecc::lsp {

/// A document that is no file gets a path that nothing else has.
std::string pathOf(std::string_view uri);
std::string uriOf(std::string_view path);

/// A position past the end of its line, or of the text, is that end. Any kind of line end counts.
std::uint32_t offsetOf(std::string_view text, const json::Object &position);

/// Both count from 0.
struct Coordinates {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
};

Coordinates coordinatesOf(const SourceFile &file, std::uint32_t offset);
json::Object rangeOf(Span span);
/// The other way. It throws `Refusal` for what is no range.
Span spanOf(const SourceFile &file, const json::Value &range);

} // namespace ecc::lsp

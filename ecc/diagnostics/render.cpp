#include "diagnostics/render.h"

#include "source/paths.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace ecc {
namespace {

/// A line as a terminal shows it, with the marker line that goes under it.
struct Excerpt {
  std::string text;
  std::string marker;
};

/// Takes one character off `rest` and returns what to print for it, and its width.
std::pair<std::string, int> takeGlyph(std::string_view &rest) {
  const auto first = static_cast<unsigned char>(rest.front());
  const std::size_t size = std::min<std::size_t>(llvm::getNumBytesForUTF8(first), rest.size());
  const int width = llvm::sys::unicode::columnWidthUTF8(rest.substr(0, size));
  std::pair<std::string, int> glyph{std::string(rest.substr(0, size)), width};
  rest.remove_prefix(width < 0 ? 1 : size);
  if (first == '\t') return {"  ", 2};
  if (width < 0) return {fmt::format("<{:02X}>", first), 4};
  return glyph;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) result += takeGlyph(text).first;
  return result;
}

Excerpt excerptOf(Span span) {
  constexpr std::size_t kContext = 100;
  const Position position = span.file->position(span.begin);
  const std::string_view line = span.file->lineText(position.line);
  const std::size_t caret = std::min<std::size_t>(position.column - 1, line.size());
  const std::size_t from = caret > kContext ? caret - kContext : 0;
  std::string_view rest = line.substr(from, caret - from + kContext);
  const std::size_t to = from + rest.size();

  Excerpt excerpt{from > 0 ? "..." : "", from > 0 ? "   " : ""};
  bool caretDrawn = false;
  while (!rest.empty()) {
    const std::size_t column = to - rest.size();
    const auto [glyph, width] = takeGlyph(rest);
    excerpt.text += glyph;
    if (column < caret) {
      excerpt.marker.append(width, ' ');
    } else if (!caretDrawn) {
      excerpt.marker.append("^").append(std::max(width, 1) - 1, '~');
      caretDrawn = true;
    } else if (column < caret + (span.end - span.begin)) {
      excerpt.marker.append(width, '~');
    }
  }
  if (!caretDrawn) excerpt.marker += '^';
  if (to < line.size()) excerpt.text += "...";
  return excerpt;
}

std::string flagOf(const Diagnostic &diagnostic) {
  const DiagnosticKind &kind = kindOf(diagnostic.id);
  return fmt::format(" [{}{}]", kind.permissive == Level::Error ? "" : "-W", kind.name);
}

std::string clangEntry(Span span, std::string_view path, std::string_view label, std::string_view message,
                       bool colour) {
  const auto painted = [colour](std::string_view code, std::string_view text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
  };
  std::string place = path.empty() ? "ecc" : printable(path);
  if (span.file != nullptr) {
    const Position position = span.file->position(span.begin);
    place = fmt::format("{}:{}:{}", printable(span.file->path()), position.line, position.column);
  }
  std::string_view labelColour = "1;36";
  if (label != "note") labelColour = label == "error" ? "1;31" : "1;35";
  std::string entry =
      fmt::format("{} {} {}\n", painted("1", place + ":"), painted(labelColour, fmt::format("{}:", label)),
                  painted("1", printable(message)));
  if (span.file != nullptr && !span.file->text().empty()) {
    const Excerpt excerpt = excerptOf(span);
    entry += fmt::format("{}\n{}\n", excerpt.text, painted("1;32", excerpt.marker));
  }
  return entry;
}

std::string msvcEntry(Span span, const std::string &path, std::string_view label, std::string_view message) {
  std::string place = path.empty() ? "ecc" : absolutePath(path) + "(1)";
  if (span.file != nullptr)
    place = fmt::format("{}({})", absolutePath(span.file->path()), span.file->position(span.begin).line);
  return fmt::format("{}: {}: {}\n", printable(place), label, printable(message));
}

void writeJsonEntry(llvm::json::OStream &json, Span span, const std::string &path,
                    const std::string &message) {
  const auto utf8 = [](const std::string &text) {
    return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
  };
  json.attribute("message", utf8(message));
  json.attribute("file", utf8(span.file != nullptr ? span.file->path() : path));
  if (span.file == nullptr) return;
  const Position begin = span.file->position(span.begin);
  const Position end = span.file->position(span.end);
  json.attribute("line", begin.line);
  json.attribute("column", begin.column);
  json.attribute("endLine", end.line);
  json.attribute("endColumn", end.column);
}

std::string renderJson(const Diagnostics &diagnostics) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, 2);
  json.array([&] {
    for (const Diagnostic *diagnostic : diagnostics.sorted()) {
      json.object([&] {
        json.attribute("name", std::string(kindOf(diagnostic->id).name));
        json.attribute("severity", diagnostic->level == Level::Error ? "error" : "warning");
        writeJsonEntry(json, diagnostic->span, diagnostic->path, diagnostic->message);
        json.attributeArray("notes", [&] {
          for (const Note &note : diagnostic->notes)
            json.object([&] { writeJsonEntry(json, note.span, {}, note.message); });
        });
      });
    }
  });
  return stream.str() + "\n";
}

} // namespace

std::string render(const Diagnostics &diagnostics, DiagnosticFormat format, bool colour) {
  if (format == DiagnosticFormat::Json) return renderJson(diagnostics);
  std::string text;
  for (const Diagnostic *diagnostic : diagnostics.sorted()) {
    const bool isError = diagnostic->level == Level::Error;
    const std::string message = diagnostic->message + flagOf(*diagnostic);
    if (format == DiagnosticFormat::Msvc) {
      text += msvcEntry(diagnostic->span, diagnostic->path, isError ? "Error" : "Warning", message);
      for (const Note &note : diagnostic->notes) text += msvcEntry(note.span, {}, "Note", note.message);
    } else {
      text += clangEntry(diagnostic->span, diagnostic->path, isError ? "error" : "warning", message, colour);
      for (const Note &note : diagnostic->notes)
        text += clangEntry(note.span, {}, "note", note.message, colour);
    }
  }
  if (diagnostics.hiddenCount() > 0)
    text += fmt::format("ecc: {} more diagnostics are not shown\n", diagnostics.hiddenCount());
  return text;
}

} // namespace ecc

#include "lsp/places.h"

#include "source/paths.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ecc::lsp {
namespace {

/// The bytes and the code units of the first character. A byte that is not UTF-8 is one of Latin-1.
std::pair<std::uint32_t, std::uint32_t> firstCharacter(std::string_view text) {
  const auto *begin = reinterpret_cast<const llvm::UTF8 *>(text.data());
  if (*begin < 0x80 || llvm::isLegalUTF8Sequence(begin, begin + text.size()) == 0) return {1, 1};
  const unsigned bytes = llvm::getNumBytesForUTF8(*begin);
  return {bytes, bytes == 4 ? 2 : 1};
}

json::Object positionOf(const SourceFile &file, std::uint32_t offset) {
  const Coordinates place = coordinatesOf(file, offset);
  return json::Object{{"line", place.line}, {"character", place.character}};
}

bool startsWithDrive(std::string_view path) {
  return path.size() >= 2 && llvm::isAlpha(path[0]) && path[1] == ':';
}

} // namespace

std::string pathOf(std::string_view uri) {
  llvm::StringRef rest(uri);
  if (!rest.consume_front("file:")) return "/unsaved/" + llvm::toHex(rest) + ".es";
  // On Windows a host is the server of a shared folder.
  if (const llvm::StringRef host = rest.substr(2).split('/').first;
      rest.substr(0, 2) == "//" && (!kIsWindows || host.empty() || host == "localhost"))
    rest = rest.substr(2 + host.size());
  std::string path;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    const bool isEscape = rest[at] == '%' && at + 2 < rest.size() && llvm::isHexDigit(rest[at + 1]) &&
                          llvm::isHexDigit(rest[at + 2]);
    path += isEscape ? static_cast<char>(llvm::hexFromNibbles(rest[at + 1], rest[at + 2])) : rest[at];
    if (isEscape) at += 2;
  }
  if (kIsWindows && path.starts_with('/') && startsWithDrive(path.substr(1))) {
    // Editors write the drive in either case.
    path.erase(0, 1);
    path[0] = llvm::toUpper(path[0]);
  }
  return genericPath(path);
}

std::string uriOf(std::string_view path) {
  const std::string absolute = absolutePath(path);
  const std::size_t driveSize = kIsWindows && startsWithDrive(absolute) ? 2 : 0;
  std::string uri = driveSize > 0                              ? "file:///" + absolute.substr(0, driveSize)
                    : kIsWindows && absolute.starts_with("//") ? "file:"
                                                               : "file://";
  for (const char c : absolute.substr(driveSize))
    uri += llvm::isAlnum(c) || llvm::StringRef("/-._~").contains(c)
               ? std::string(1, c)
               : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return uri;
}

std::uint32_t offsetOf(std::string_view text, const json::Object &position) {
  std::size_t at = 0;
  const auto isLineEnd = [&] { return text[at] == '\n' || text[at] == '\r'; };
  std::size_t nextFeed = text.find('\n');
  std::size_t nextReturn = text.find('\r');
  for (std::uint32_t lines = countIn(position, "line"); lines > 0 && at < text.size(); --lines) {
    if (nextFeed < at) nextFeed = text.find('\n', at);
    if (nextReturn < at) nextReturn = text.find('\r', at);
    at = std::min({nextFeed, nextReturn, text.size() - 1});
    at += text.substr(at, 2) == "\r\n" ? 2 : 1;
  }
  for (std::uint32_t units = countIn(position, "character"); at < text.size() && !isLineEnd();) {
    const auto [bytes, width] = firstCharacter(text.substr(at));
    if (width > units) break;
    at += bytes;
    units -= width;
  }
  return static_cast<std::uint32_t>(at);
}

Coordinates coordinatesOf(const SourceFile &file, std::uint32_t offset) {
  const Position position = file.position(offset);
  std::uint32_t units = 0;
  for (std::uint32_t at = offset - (position.column - 1);
       at < std::min<std::size_t>(offset, file.text().size());) {
    const auto [bytes, width] = firstCharacter(file.text().substr(at));
    at += bytes;
    units += width;
  }
  return {position.line - 1, units};
}

Span spanOf(const SourceFile &file, const json::Value &range) {
  if (range.getAsObject() == nullptr) throw Refusal{Refusal::kInvalidParams, "'range' must be an object"};
  const std::uint32_t begin = offsetOf(file.text(), objectIn(*range.getAsObject(), "start"));
  return {&file, begin, std::max(begin, offsetOf(file.text(), objectIn(*range.getAsObject(), "end")))};
}

json::Object rangeOf(Span span) {
  return json::Object{{"start", positionOf(*span.file, span.begin)},
                      {"end", positionOf(*span.file, span.end)}};
}

} // namespace ecc::lsp

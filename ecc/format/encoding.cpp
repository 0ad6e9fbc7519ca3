#include "format/encoding.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ecc::format {
namespace {

/// Empty if there is none.
std::string_view firstLineEnd(std::string_view bytes) {
  bytes.remove_prefix(std::min(bytes.find_first_of("\r\n"), bytes.size()));
  const std::size_t feed = bytes.find_first_not_of('\r');
  return bytes.substr(0, feed != std::string_view::npos && bytes[feed] == '\n' ? feed + 1 : 1);
}

std::string_view takeSpace(std::string_view &text) {
  const std::string_view space = llvm::StringRef(text).take_while(llvm::isSpace);
  text.remove_prefix(space.size());
  return space;
}

std::string withLineEndsOf(std::string_view original, std::string_view text) {
  std::string_view lineEnd = firstLineEnd(original).empty() ? "\n" : firstLineEnd(original);
  std::string result;
  for (;;) {
    std::string_view oldSpace = takeSpace(original);
    for (const char c : takeSpace(text)) {
      if (c != '\n') {
        result += c;
        continue;
      }
      if (const std::string_view own = firstLineEnd(oldSpace); !own.empty()) {
        oldSpace.remove_prefix(own.data() + own.size() - oldSpace.data());
        // A lone CR would become a part of any other line end that follows it.
        if (!result.ends_with('\r')) lineEnd = own;
      }
      result.append(lineEnd);
    }
    if (text.empty()) return result;
    result += text.front();
    text.remove_prefix(1);
    original.remove_prefix(1);
  }
}

std::string withMarksOf(std::string_view original, std::string_view text) {
  const std::string_view start = original.starts_with("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
  const std::string_view end = original.ends_with('\x1A') ? "\x1A" : "";
  original = original.substr(start.size(), original.size() - start.size() - end.size());
  return std::string(start).append(withLineEndsOf(original, text)).append(end);
}

} // namespace

std::string encodedLike(std::string_view original, std::string_view text) {
  const llvm::ArrayRef<char> raw(original.data(), original.size());
  if (!llvm::hasUTF16ByteOrderMark(raw)) return withMarksOf(original, text);
  std::string decoded;
  llvm::convertUTF16ToUTF8String(raw, decoded);
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(withMarksOf(decoded, text), units);
  const bool isBigEndian = original.front() == '\xFE';
  std::string result(original.substr(0, 2));
  for (const llvm::UTF16 unit : units) {
    result += static_cast<char>(isBigEndian ? unit >> 8 : unit);
    result += static_cast<char>(isBigEndian ? unit : unit >> 8);
  }
  return result;
}

} // namespace ecc::format

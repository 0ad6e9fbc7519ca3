#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <string>
#include <string_view>

namespace ecc {

/// Whether a byte of text that has not been scanned may be part of a name. Any beyond ASCII may.
inline bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); }

/// For formats that can hold nothing but UTF-8. Bytes that are not UTF-8 are taken as Latin-1.
inline std::string asUtf8(std::string_view bytes) {
  const auto *begin = reinterpret_cast<const llvm::UTF8 *>(bytes.data());
  if (llvm::isLegalUTF8String(&begin, begin + bytes.size()) != 0) return std::string(bytes);
  std::string text;
  for (const char c : bytes) {
    const auto code = static_cast<unsigned char>(c);
    if (code >= 0x80) text += static_cast<char>(0xC0 | (code >> 6));
    text += static_cast<char>(code >= 0x80 ? code & 0xBF : code);
  }
  return text;
}

} // namespace ecc

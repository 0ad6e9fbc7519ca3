#include <es/shared/files.h>

#include <es/error.h>

namespace es::detail {
namespace {

void append_utf8(std::string &text, char32_t code) {
  const int followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr unsigned char kLeads[]{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeads[followers] | code >> (6 * followers));
  for (int left = followers - 1; left >= 0; --left)
    text += static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  if (bytes.size() % 2 != 0) throw Error("it is UTF-16, and ends in the middle of a character");
  const auto unit = [&](std::size_t at) -> char32_t {
    const std::size_t high = is_big_endian ? 0 : 1;
    return static_cast<unsigned char>(bytes[at + high]) << 8 |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0xD800 >> 10 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append_utf8(text, code);
  }
  return text;
}

} // namespace

std::string plain_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return plain_text(from_utf16(bytes.substr(2), bytes.front() == '\xFE'));
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); ++at)
    if (bytes[at] != '\r')
      text += bytes[at];
    else if (at + 1 == bytes.size() || bytes[at + 1] != '\n')
      text += '\n';
  return text;
}

} // namespace es::detail

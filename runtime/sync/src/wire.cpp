#include "wire.h"

#include "saves/container.h"

#include <es/vocabulary/string.h>

#include <algorithm>
#include <limits>

namespace es::sync::detail {

using es::detail::crc32;
using es::detail::formatted;

namespace {

constexpr std::size_t kVersionAndLengthSize = 8;
constexpr std::size_t kCrcSize = 4;

} // namespace

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return result;
}

void Writer::fixed(std::uint64_t value, std::size_t width) {
  for (std::size_t at = 0; at < width; ++at) bytes_ += static_cast<char>(value >> (8 * at));
}

void Writer::varint(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) u8(value | 0x80);
  u8(value);
}

std::vector<std::byte> Writer::to_vector() const {
  const std::span<const std::byte> bytes = as_bytes(bytes_);
  return {bytes.begin(), bytes.end()};
}

std::uint64_t Reader::fixed(std::size_t width) {
  const std::string_view bytes = raw(width);
  std::uint64_t value = 0;
  for (std::size_t at = width; at-- > 0;) value = value << 8 | static_cast<std::uint8_t>(bytes[at]);
  return value;
}

std::uint64_t Reader::varint() {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint64_t byte = u8();
    if (shift == 63 && byte > 1) throw Malformed("a number has more than 64 bits");
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
}

std::uint64_t Reader::at_most(std::uint64_t most, const char *what) {
  const std::uint64_t value = varint();
  if (value > most)
    throw Malformed(what + (" is " + std::to_string(value) + ", and can be at most " + std::to_string(most)));
  return value;
}

std::int64_t Reader::tick() { return static_cast<std::int64_t>(at_most(std::uint64_t{1} << 62, "a tick")); }

std::string_view Reader::raw(std::uint64_t size) {
  if (size > rest_.size()) throw Malformed("it ends in the middle of a record");
  const std::string_view bytes = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return bytes;
}

void Reader::expect_end() const {
  if (!done()) throw Malformed("there are bytes after its end");
}

std::vector<std::byte> Envelope::seal(std::string_view body) const {
  const std::uint64_t size = mark.size() + kVersionAndLengthSize + body.size() + kCrcSize;
  if (size > std::numeric_limits<std::uint32_t>::max())
    throw Error(formatted("the %s would be 4 GB or more", noun));
  Writer out;
  out.raw(mark);
  out.u32(version);
  out.u32(size);
  out.raw(body);
  out.u32(crc32(out.bytes()));
  return out.to_vector();
}

std::string_view Envelope::open(std::span<const std::byte> bytes) const {
  const std::string_view all = as_text(bytes);
  const std::size_t header_size = mark.size() + kVersionAndLengthSize;
  if (all.empty()) throw Error(formatted("the %s is empty", noun));
  if (!mark.starts_with(all.substr(0, mark.size()))) throw Error(formatted("this is no %s", noun));
  if (all.size() < header_size + kCrcSize)
    throw Error(formatted("the %s is truncated: it has only %zu bytes", noun, all.size()));
  Reader header(all.substr(mark.size()));
  const std::uint32_t found_version = header.u32();
  const std::uint32_t size = header.u32();
  if (found_version > version)
    throw Error(formatted("the %s has format version %u, which is newer than this program's, %u", noun,
                          found_version, version));
  if (found_version == 0) corrupt("its format version is 0");
  if (size != all.size())
    throw Error(formatted("the %s is %s: it has %zu bytes and should have %u", noun,
                          size > all.size() ? "truncated" : "corrupt", all.size(), size));
  const std::string_view covered = all.substr(0, size - kCrcSize);
  if (Reader(all.substr(covered.size())).u32() != crc32(covered)) corrupt("its checksum is wrong");
  return covered.substr(header_size);
}

void Envelope::corrupt(const std::string &problem) const {
  throw Error(formatted("the %s is corrupt: %s", noun, problem));
}

} // namespace es::sync::detail

#include "container.h"

#include <es/saves.h>

#include <algorithm>
#include <array>

namespace es::detail {
namespace {

/// The last two bytes show up a transfer in text mode.
constexpr std::string_view kMagic = "ESSAVE\r\n";
constexpr std::size_t kHeaderSize = kMagic.size() + 4 + 4;
constexpr std::size_t kChecksumSize = 4;

constexpr std::array<std::uint32_t, 256> kCrcTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
    table[byte] = crc;
  }
  return table;
}();

/// Returns what lies between the header and the checksum.
std::string_view checked_body(std::string_view file) {
  if (file.empty()) throw Error("the save is empty");
  if (!kMagic.starts_with(file.substr(0, kMagic.size()))) throw Error("this is not a save");
  if (file.size() < kHeaderSize + kChecksumSize)
    throw Error(formatted("the save is truncated: it has only %zu bytes", file.size()));
  ByteReader header(file.substr(kMagic.size()), "");
  const std::uint32_t version = header.u32();
  const std::uint32_t size = header.u32();
  if (version > kSaveFormatVersion)
    throw Error(formatted("the save has format version %u, which is newer than this program's, %u", version,
                          kSaveFormatVersion));
  if (version == 0) throw Error("the save is corrupt: its format version is 0");
  if (size != file.size())
    throw Error(formatted("the save is %s: it has %zu bytes and should have %u",
                          size > file.size() ? "truncated" : "corrupt", file.size(), size));
  const std::string_view covered = file.substr(0, size - kChecksumSize);
  if (ByteReader(file.substr(covered.size()), "").u32() != crc32(covered))
    throw Error("the save is corrupt: its checksum is wrong");
  return covered.substr(kHeaderSize);
}

std::string printable(std::string_view id) {
  std::string text(id);
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

} // namespace

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~std::uint32_t{0};
  for (const char byte : bytes) crc = kCrcTable[(crc ^ static_cast<std::uint8_t>(byte)) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

std::uint32_t ByteReader::index(std::size_t limit, const char *what) {
  const std::uint32_t value = u32();
  if (value >= limit) corrupt(formatted("there is no %s %u", what, value));
  return value;
}

void ByteReader::corrupt(const std::string &problem) const {
  throw Error("the save is corrupt" + (chunk_.empty() ? "" : " in chunk " + printable(chunk_)) + ": " +
              problem);
}

ByteWriter &SaveWriter::chunk(std::string_view id) {
  for (auto &[existing, writer] : chunks_)
    if (existing == id) return writer;
  return chunks_.emplace_back(id, ByteWriter()).second;
}

std::uint32_t SaveWriter::add_string(std::string_view text) {
  strings_.emplace_back(text);
  return static_cast<std::uint32_t>(strings_.size() - 1);
}

void SaveWriter::name(ByteWriter &out, std::string_view text) {
  auto found = string_indices_.find(text);
  if (found == string_indices_.end()) {
    const std::uint32_t index = add_string(text);
    found = string_indices_.emplace(strings_.back(), index).first;
  }
  out.u32(found->second);
}

void SaveWriter::string_value(ByteWriter &out, std::string_view text) {
  if (text.size() > kLongestSharedString)
    out.u32(add_string(text));
  else
    name(out, text);
}

std::vector<std::byte> SaveWriter::finish() const {
  ByteWriter dictionary;
  for (const std::string &text : strings_) dictionary.blob(text);
  std::vector<std::pair<std::string_view, std::string_view>> parts{{"DICT", dictionary.bytes()}};
  for (const auto &[id, writer] : chunks_)
    if (!writer.bytes().empty()) parts.emplace_back(id, writer.bytes());
  std::uint64_t size = kHeaderSize + kChecksumSize;
  for (const auto &[id, bytes] : parts) size += id.size() + 4 + bytes.size();
  if (size > std::numeric_limits<std::uint32_t>::max()) throw Error("the save would be 4 GB or more");

  ByteWriter file;
  file.raw(kMagic);
  file.u32(kSaveFormatVersion);
  file.u32(size);
  for (const auto &[id, bytes] : parts) {
    file.raw(id);
    file.blob(bytes);
  }
  file.u32(crc32(file.bytes()));
  const std::span<const std::byte> bytes = std::as_bytes(std::span(file.bytes()));
  return {bytes.begin(), bytes.end()};
}

SaveReader::SaveReader(std::span<const std::byte> bytes, std::span<const std::string_view> known)
    : name_allowance_(bytes.size() * 256) {
  ByteReader body(checked_body({reinterpret_cast<const char *>(bytes.data()), bytes.size()}), "");
  while (!body.done()) {
    const std::string_view id = body.raw(4);
    const std::string_view content = body.blob();
    if (id.front() >= 'a' && id.front() <= 'z' && std::ranges::count(known, id) == 0) continue;
    if (id != "DICT" && std::ranges::count(known, id) == 0)
      throw Error("the save needs a newer program, or one with more libraries, to read its chunk " +
                  printable(id));
    if (!chunks_.emplace(id, content).second) body.corrupt("it has two chunks " + printable(id));
  }
  for (ByteReader in = chunk("DICT"); !in.done();) strings_.push_back(in.blob());
  long_string_used_.resize(strings_.size());
}

ByteReader SaveReader::chunk(std::string_view id) const {
  const auto found = chunks_.find(id);
  return {found == chunks_.end() ? std::string_view() : found->second, id};
}

std::string_view SaveReader::name(ByteReader &in) {
  const std::string_view text = strings_[in.index(strings_.size(), "string")];
  if (text.size() > name_allowance_) in.corrupt("it repeats a very long name too often");
  name_allowance_ -= text.size();
  return text;
}

std::string_view SaveReader::string_value(ByteReader &in) {
  const std::uint32_t index = in.index(strings_.size(), "string");
  if (strings_[index].size() > kLongestSharedString) {
    if (long_string_used_[index]) in.corrupt("two values share a long string");
    long_string_used_[index] = true;
  }
  return strings_[index];
}

} // namespace es::detail

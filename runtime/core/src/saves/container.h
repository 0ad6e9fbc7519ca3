// The outer layers of a save: numbers, chunks, the checksum and the dictionary. docs/saves.md has the format.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace es::detail {

/// Longer strings are not shared between values, so that a small save cannot unfold into a huge world.
inline constexpr std::size_t kLongestSharedString = 255;

/// The bits of an entity's record that tell what it has.
inline constexpr std::uint8_t kSavedInitialized = 1, kSavedPlacement = 2, kSavedModel = 4;

class ByteWriter {
public:
  /// The lowest `width` bytes, little-endian.
  void number(std::uint64_t value, std::size_t width) {
    for (std::size_t at = 0; at < width; ++at) bytes_ += static_cast<char>(value >> (8 * at));
  }
  void u8(std::uint64_t value) { number(value, 1); }
  void u32(std::uint64_t value) { number(value, 4); }
  void u64(std::uint64_t value) { number(value, 8); }
  void f32(float value) { u32(std::bit_cast<std::uint32_t>(value)); }
  void raw(std::string_view bytes) { bytes_ += bytes; }
  /// With its length in front.
  void blob(std::string_view bytes) {
    u32(bytes.size());
    raw(bytes);
  }

  std::string_view bytes() const { return bytes_; }

private:
  std::string bytes_;
};

/// Throws `es::Error` rather than read past the end.
class ByteReader {
public:
  ByteReader(std::string_view bytes, std::string_view chunk) : rest_(bytes), chunk_(chunk) {}

  std::string_view raw(std::size_t size) {
    if (size > rest_.size()) corrupt("it ends in the middle of a record");
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }
  std::uint64_t number(std::size_t width) {
    const std::string_view bytes = raw(width);
    std::uint64_t value = 0;
    for (std::size_t at = width; at-- > 0;) value = value << 8 | static_cast<std::uint8_t>(bytes[at]);
    return value;
  }
  std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(number(4)); }
  std::uint64_t u64() { return number(8); }
  float f32() { return std::bit_cast<float>(u32()); }
  std::string_view blob() { return raw(u32()); }
  /// A number below `limit`, which is the size of the table that it points into.
  std::uint32_t index(std::size_t limit, const char *what);
  /// Takes the next `size` bytes, to be read apart.
  ByteReader part(std::size_t size) { return {raw(size), chunk_}; }

  bool done() const { return rest_.empty(); }
  [[noreturn]] void corrupt(const std::string &problem) const;

private:
  std::string_view rest_;
  std::string_view chunk_;
};

/// Collects chunks and strings, and joins them into a file.
class SaveWriter {
public:
  /// Chunks are stored in the order of their first use. The reference stays valid.
  ByteWriter &chunk(std::string_view id);
  /// Writes the string's index in the dictionary.
  void name(ByteWriter &out, std::string_view text);
  void string_value(ByteWriter &out, std::string_view text);

  std::vector<std::byte> finish() const;

private:
  std::uint32_t add_string(std::string_view text);

  std::deque<std::pair<std::string_view, ByteWriter>> chunks_;
  std::deque<std::string> strings_;
  std::unordered_map<std::string_view, std::uint32_t> string_indices_;
};

/// A file whose version, length, checksum and list of chunks are sound. The bytes must outlive it.
class SaveReader {
public:
  /// `known` lists the chunks that the caller understands.
  SaveReader(std::span<const std::byte> bytes, std::span<const std::string_view> known);

  /// A chunk that is absent reads as an empty one.
  ByteReader chunk(std::string_view id) const;
  std::string_view name(ByteReader &in);
  std::string_view string_value(ByteReader &in);

private:
  std::map<std::string_view, std::string_view> chunks_;
  std::vector<std::string_view> strings_;
  std::vector<bool> long_string_used_;
  /// How many more bytes of names may be handed out.
  std::size_t name_allowance_ = 0;
};

/// The CRC-32 of zlib and PNG.
std::uint32_t crc32(std::string_view bytes);

} // namespace es::detail

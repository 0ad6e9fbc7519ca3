// The numbers and strings that saves, demos, messages and updates are made of. All are little-endian.
#pragma once

#include <es/error.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace es::detail {

inline constexpr bool kIsLittleEndian = std::endian::native == std::endian::little;

/// Bytes that do not follow their format.
class Malformed : public Error {
public:
  using Error::Error;
};

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}
inline std::span<const std::byte> as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

/// The lowest `width` bytes.
inline void store_number(char *at, std::uint64_t value, std::size_t width) {
  if constexpr (kIsLittleEndian)
    std::memcpy(at, &value, width);
  else
    for (std::size_t index = 0; index < width; ++index) at[index] = static_cast<char>(value >> (8 * index));
}

inline std::uint64_t load_number(const char *at, std::size_t width) {
  std::uint64_t value = 0;
  if constexpr (kIsLittleEndian)
    std::memcpy(&value, at, width);
  else
    while (width-- > 0) value = value << 8 | static_cast<std::uint8_t>(at[width]);
  return value;
}

class ByteWriter {
public:
  ByteWriter() = default;
  ByteWriter(ByteWriter &&other) noexcept { *this = std::move(other); }
  ByteWriter &operator=(ByteWriter &&other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(next_, other.next_);
    std::swap(end_, other.end_);
    return *this;
  }

  /// Appends bytes for the caller to fill before the next call.
  char *room(std::size_t size) {
    if (static_cast<std::size_t>(end_ - next_) < size) [[unlikely]]
      grow(size);
    return std::exchange(next_, next_ + size);
  }

  /// Always inline, here and in the reader, since the copy is a call unless its width is a constant.
  [[gnu::always_inline]] void number(std::uint64_t value, std::size_t width) {
    store_number(room(width), value, width);
  }
  void u8(std::uint64_t value) { number(value, 1); }
  void u32(std::uint64_t value) { number(value, 4); }
  void u64(std::uint64_t value) { number(value, 8); }
  void f32(float value) { u32(std::bit_cast<std::uint32_t>(value)); }
  /// Seven bits to a byte, the lowest first.
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) u8(value | 0x80);
    u8(value);
  }
  /// With the sign in the lowest bit, so that a small negative number is short too.
  void signed_varint(std::int64_t value) {
    varint(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
  }
  void raw(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(room(bytes.size()), bytes.data(), bytes.size());
  }
  /// After its length as a varint.
  void blob(std::string_view bytes) {
    varint(bytes.size());
    raw(bytes);
  }
  /// After its length as a `u32`.
  void blob32(std::string_view bytes) {
    u32(bytes.size());
    raw(bytes);
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - memory_.get()); }
  /// Valid until the next write.
  std::string_view bytes() const { return {memory_.get(), size()}; }
  /// Overwrites what `u32` wrote at this offset.
  void set_u32(std::size_t offset, std::uint64_t value) { store_number(memory_.get() + offset, value, 4); }
  /// Keeps the memory.
  void clear() { next_ = memory_.get(); }
  void reserve(std::size_t size) { next_ = room(size); }

private:
  void grow(std::size_t room);

  std::unique_ptr<char[]> memory_;
  char *next_ = nullptr;
  char *end_ = nullptr;
};

/// Throws `Malformed` rather than read past the end.
class ByteReader {
public:
  /// A message starts with `context`, which must outlive the reader and its parts.
  explicit ByteReader(std::string_view bytes, const char *context = "") : rest_(bytes), context_(context) {}

  std::string_view raw(std::uint64_t size) {
    if (size > rest_.size()) [[unlikely]]
      overrun();
    const std::string_view bytes = rest_.substr(0, static_cast<std::size_t>(size));
    rest_.remove_prefix(bytes.size());
    return bytes;
  }
  [[gnu::always_inline]] std::uint64_t number(std::size_t width) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `width` is the size
    return load_number(raw(width).data(), width);
  }
  std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(number(4)); }
  std::uint64_t u64() { return number(8); }
  float f32() { return std::bit_cast<float>(u32()); }
  std::uint64_t varint();
  std::int64_t signed_varint() {
    const std::uint64_t bits = varint();
    return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
  }
  /// A varint that must not be above `most`. `what` names it in the error.
  std::uint64_t at_most(std::uint64_t most, const char *what);
  /// A varint that leaves room to add the longest delay.
  std::int64_t tick() { return static_cast<std::int64_t>(at_most(std::uint64_t{1} << 62, "a tick")); }
  /// A `u32` below `limit`, which is the size of the table that it points into.
  std::uint32_t index(std::size_t limit, const char *what) {
    const std::uint32_t value = u32();
    if (value >= limit) [[unlikely]]
      corrupt(std::string("there is no ") + what + " " + std::to_string(value));
    return value;
  }
  std::string_view blob() { return raw(varint()); }
  std::string_view blob32() { return raw(u32()); }
  std::string_view rest() { return raw(rest_.size()); }
  /// Takes the next `size` bytes, to be read apart.
  ByteReader part(std::uint64_t size) { return ByteReader(raw(size), context_); }

  std::size_t left() const { return rest_.size(); }
  bool done() const { return rest_.empty(); }
  void expect_end() const;
  [[noreturn]] void corrupt(const std::string &problem) const;

private:
  [[noreturn]] void overrun() const;

  std::string_view rest_;
  const char *context_;
};

/// What a file or an update is wrapped in: a mark, a version, the length, the body and a CRC.
struct Envelope {
  struct Contents {
    std::uint32_t version;
    std::string_view body;
  };

  /// Such as "demo".
  const char *noun;
  /// The message about bytes with another mark.
  const char *not_one;
  std::string_view mark;
  /// The one that `seal` writes, and the newest that `open` takes.
  std::uint32_t version;

  /// The body is all the parts in a row.
  std::vector<std::byte> seal(std::span<const std::string_view> parts) const;
  std::vector<std::byte> seal(std::string_view body) const { return seal({&body, 1}); }
  /// Throws an `es::Error` that says what is wrong.
  Contents open(std::span<const std::byte> bytes) const;
  /// `read_whole_file`, but one whose header does not fit it is refused before the rest is read.
  std::string read_file(const std::string &path) const;
  [[noreturn]] void corrupt(const std::string &problem) const;

private:
  /// Returns the version.
  std::uint32_t check_header(std::string_view start, std::uint64_t whole_size) const;
};

/// The CRC-32 of zlib and PNG.
std::uint32_t crc32(std::string_view bytes);
/// XXH64.
std::uint64_t hash64(std::string_view bytes, std::uint64_t seed = 0);

} // namespace es::detail

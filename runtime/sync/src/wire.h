// The numbers and strings that demos, messages and updates are made of. docs/sync.md has the encoding.
#pragma once

#include <es/error.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace es::sync::detail {

/// Bytes that do not follow their format. Whoever knows where they came from adds that.
class Malformed : public Error {
public:
  using Error::Error;
};

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}
inline std::span<const std::byte> as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

/// With `?` for each control character, so that what another machine wrote is safe to show.
std::string printable(std::string_view text);

class Writer {
public:
  /// The lowest `width` bytes, little-endian.
  void fixed(std::uint64_t value, std::size_t width);
  void u8(std::uint64_t value) { fixed(value, 1); }
  void u32(std::uint64_t value) { fixed(value, 4); }
  void varint(std::uint64_t value);
  void raw(std::string_view bytes) { bytes_ += bytes; }
  /// With its length in front.
  void blob(std::string_view bytes) {
    varint(bytes.size());
    raw(bytes);
  }

  const std::string &bytes() const { return bytes_; }
  std::vector<std::byte> to_vector() const;

private:
  std::string bytes_;
};

/// Throws `Malformed` rather than read past the end.
class Reader {
public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t fixed(std::size_t width);
  std::uint8_t u8() { return static_cast<std::uint8_t>(fixed(1)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(fixed(4)); }
  std::uint64_t varint();
  /// A varint that must not be above `most`. `what` names it in the error.
  std::uint64_t at_most(std::uint64_t most, const char *what);
  std::int64_t tick();
  std::string_view raw(std::uint64_t size);
  std::string_view blob() { return raw(varint()); }
  std::string_view rest() { return raw(rest_.size()); }

  bool done() const { return rest_.empty(); }
  void expect_end() const;

private:
  std::string_view rest_;
};

/// The envelope of a demo or an update: a mark, a version, the length, the body and a CRC.
struct Envelope {
  /// Such as "demo".
  const char *noun;
  std::string_view mark;
  std::uint32_t version;

  std::vector<std::byte> seal(std::string_view body) const;
  /// Returns the body, or throws an `es::Error` that says what is wrong.
  std::string_view open(std::span<const std::byte> bytes) const;
  [[noreturn]] void corrupt(const std::string &problem) const;
};

} // namespace es::sync::detail

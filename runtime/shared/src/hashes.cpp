// Written out here because the runtime needs only the standard library. Files hold the results.
#include <es/shared/bytes.h>

#include <array>

namespace es::detail {
namespace {

constexpr std::size_t kCrcStride = 16;

/// Table N gives the CRC of a byte that N zeros follow, so that a whole stride is taken in one step.
constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, kCrcStride> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto &table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
      table[byte] = crc;
    }
  }
  return tables;
}();

constexpr std::uint64_t kPrime1 = 0x9E3779B185EBCA87, kPrime2 = 0xC2B2AE3D27D4EB4F,
                        kPrime3 = 0x165667B19E3779F9, kPrime4 = 0x85EBCA77C2B2AE63,
                        kPrime5 = 0x27D4EB2F165667C5;

std::uint64_t mixed(std::uint64_t lane, std::uint64_t word) {
  return std::rotl(lane + word * kPrime2, 31) * kPrime1;
}

} // namespace

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~std::uint32_t{0};
  for (; bytes.size() >= kCrcStride; bytes.remove_prefix(kCrcStride)) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it
    const auto head = static_cast<std::uint32_t>(load_number(bytes.data(), 4)) ^ crc;
    crc = [&]<std::size_t... At>(std::index_sequence<At...>) {
      return (kCrcTables[kCrcStride - 1 - At]
                        [static_cast<std::uint8_t>(At < 4 ? head >> (At % 4 * 8) : bytes[At])] ^
              ...);
    }(std::make_index_sequence<kCrcStride>());
  }
  for (const char byte : bytes)
    crc = kCrcTables[0][(crc ^ static_cast<std::uint8_t>(byte)) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

std::uint64_t hash64(std::string_view bytes, std::uint64_t seed) {
  const char *at = bytes.data();
  const char *const end = at + bytes.size();
  std::uint64_t hash = seed + kPrime5;
  if (bytes.size() >= 32) {
    std::uint64_t a = seed + kPrime1 + kPrime2;
    std::uint64_t b = seed + kPrime2;
    std::uint64_t c = seed;
    std::uint64_t d = seed - kPrime1;
    for (; end - at >= 32; at += 32) {
      a = mixed(a, load_number(at, 8));
      b = mixed(b, load_number(at + 8, 8));
      c = mixed(c, load_number(at + 16, 8));
      d = mixed(d, load_number(at + 24, 8));
    }
    const auto merged = [](std::uint64_t sum, std::uint64_t lane) {
      return (sum ^ mixed(0, lane)) * kPrime1 + kPrime4;
    };
    hash = std::rotl(a, 1) + std::rotl(b, 7) + std::rotl(c, 12) + std::rotl(d, 18);
    hash = merged(merged(merged(merged(hash, a), b), c), d);
  }
  hash += bytes.size();
  for (; end - at >= 8; at += 8)
    hash = std::rotl(hash ^ mixed(0, load_number(at, 8)), 27) * kPrime1 + kPrime4;
  for (; end - at >= 4; at += 4)
    hash = std::rotl(hash ^ load_number(at, 4) * kPrime1, 23) * kPrime2 + kPrime3;
  for (; at != end; ++at) hash = std::rotl(hash ^ load_number(at, 1) * kPrime5, 11) * kPrime1;
  hash = (hash ^ hash >> 33) * kPrime2;
  hash = (hash ^ hash >> 29) * kPrime3;
  return hash ^ hash >> 32;
}

} // namespace es::detail

#include <es/shared/bytes.h>

#include <es/shared/files.h>
#include <es/shared/paths.h>

#include <algorithm>
#include <limits>

namespace es::detail {
namespace {

constexpr std::size_t kVersionAndLengthSize = 8;
constexpr std::size_t kCrcSize = 4;
constexpr std::uint32_t kLargestEnvelope = std::numeric_limits<std::uint32_t>::max();

} // namespace

void ByteWriter::grow(std::size_t room) {
  constexpr std::size_t kSmallest = 64;
  const std::size_t used = size();
  const std::size_t capacity = std::max(used + room, 2 * used + kSmallest);
  auto larger = std::make_unique_for_overwrite<char[]>(capacity);
  std::copy_n(memory_.get(), used, larger.get());
  memory_ = std::move(larger);
  next_ = memory_.get() + used;
  end_ = memory_.get() + capacity;
}

std::uint64_t ByteReader::varint() {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint64_t byte = u8();
    if (shift == 63 && byte > 1) corrupt("a number has more than 64 bits");
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
}

std::uint64_t ByteReader::at_most(std::uint64_t most, const char *what) {
  const std::uint64_t value = varint();
  if (value > most)
    corrupt(what + (" is " + std::to_string(value) + ", and can be at most " + std::to_string(most)));
  return value;
}

void ByteReader::expect_end() const {
  if (!done()) corrupt("there are bytes after its end");
}

void ByteReader::corrupt(const std::string &problem) const { throw Malformed(context_ + problem); }

void ByteReader::overrun() const { corrupt("it ends in the middle of a record"); }

std::vector<std::byte> Envelope::seal(std::span<const std::string_view> parts) const {
  std::uint64_t size = mark.size() + kVersionAndLengthSize + kCrcSize;
  for (const std::string_view part : parts) size += part.size();
  if (size > kLargestEnvelope) throw Error(std::string("the ") + noun + " would be 4 GB or more");
  std::vector<std::byte> all;
  all.reserve(size);
  const auto append = [&](std::string_view part) {
    const std::span<const std::byte> bytes = as_bytes(part);
    all.insert(all.end(), bytes.begin(), bytes.end());
  };
  ByteWriter numbers;
  numbers.raw(mark);
  numbers.u32(version);
  numbers.u32(size);
  append(numbers.bytes());
  for (const std::string_view part : parts) append(part);
  numbers.clear();
  numbers.u32(crc32(as_text(all)));
  append(numbers.bytes());
  return all;
}

std::uint32_t Envelope::check_header(std::string_view start, std::uint64_t whole_size) const {
  const std::string subject = std::string("the ") + noun;
  if (whole_size == 0) throw Error(subject + " is empty");
  if (!mark.starts_with(start.substr(0, mark.size()))) throw Error(not_one);
  if (whole_size < mark.size() + kVersionAndLengthSize + kCrcSize)
    throw Error(subject + " is truncated: it has only " + std::to_string(whole_size) + " bytes");
  ByteReader header(start);
  header.raw(mark.size());
  const std::uint32_t found = header.u32();
  const std::uint32_t size = header.u32();
  if (found > version)
    throw Error(subject + " has format version " + std::to_string(found) +
                ", which is newer than this program's, " + std::to_string(version));
  if (found == 0) corrupt("its format version is 0");
  if (size != whole_size)
    throw Error(subject + (size > whole_size ? " is truncated" : " is corrupt") + ": it has " +
                std::to_string(whole_size) + " bytes and should have " + std::to_string(size));
  return found;
}

Envelope::Contents Envelope::open(std::span<const std::byte> bytes) const {
  const std::string_view all = as_text(bytes);
  const std::uint32_t found = check_header(all, all.size());
  const std::string_view covered = all.substr(0, all.size() - kCrcSize);
  if (ByteReader(all.substr(covered.size())).u32() != crc32(covered)) corrupt("its checksum is wrong");
  return {found, covered.substr(mark.size() + kVersionAndLengthSize)};
}

std::string Envelope::read_file(const std::string &path) const {
  std::error_code has_no_size;
  if (const std::uint64_t size = std::filesystem::file_size(to_path(path), has_no_size); !has_no_size)
    check_header(read_file_start(path, mark.size() + kVersionAndLengthSize), size);
  return read_whole_file(path, kLargestEnvelope);
}

void Envelope::corrupt(const std::string &problem) const {
  throw Error(std::string("the ") + noun + " is corrupt: " + problem);
}

} // namespace es::detail

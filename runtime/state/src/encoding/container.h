// The outer layers of a save: chunks and the dictionary. docs/save-format.md has the format.
#pragma once

#include <es/saves.h>
#include <es/shared/bytes.h>

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace es::detail {

/// The last two bytes of the mark show up a transfer in text mode.
inline constexpr Envelope kSaveEnvelope{"save", "this is not a save", "ESSAVE\r\n", kSaveFormatVersion};

/// Longer strings are not shared between values, so that a small save cannot unfold into a huge world.
inline constexpr std::size_t kLongestSharedString = 255;

/// The bits of an entity's record that tell what it has.
inline constexpr std::uint8_t kSavedInitialized = 1, kSavedPlacement = 2, kSavedModel = 4;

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
  std::size_t size() const { return size_; }
  std::string_view name(ByteReader &in);
  std::string_view string_value(ByteReader &in);

private:
  struct Chunk {
    std::string_view bytes;
    /// What its errors start with.
    std::string context;
  };

  std::map<std::string_view, Chunk> chunks_;
  std::vector<std::string_view> strings_;
  std::vector<bool> long_string_used_;
  /// How many more bytes of names may be handed out.
  std::size_t name_allowance_ = 0;
  std::size_t size_ = 0;
};

} // namespace es::detail

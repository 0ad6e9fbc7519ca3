#pragma once

#include "problems.h"

namespace es::level::detail {

inline constexpr std::size_t kLargestFile = std::size_t{256} << 20;
inline constexpr std::size_t kMostEntities = 1'000'000;
inline constexpr std::size_t kMostKeys = 1024;
/// A key or a brush can take 20 times as much memory as it has bytes in the file.
inline constexpr std::size_t kMostKeysInAll = 8'000'000;
inline constexpr std::size_t kMostBrushes = 1'000'000;
inline constexpr std::size_t kLongestText = 65'536;
inline constexpr int kDeepestNesting = 8;

struct KeyValue {
  std::string key;
  std::string value;
  std::size_t line = 0;
};

struct BrushText {
  /// What is between its braces, in the level's own text.
  std::string_view text;
  std::size_t line = 0;
};

/// The text of one entity.
struct Block {
  std::size_t line = 0;
  std::vector<KeyValue> pairs;
  std::vector<BrushText> brushes;

  /// The first with the key, in any case, or null.
  const KeyValue *find(std::string_view key) const;
  bool is_of_class(std::string_view name) const;
};

/// Whether the text starts with what makes the rest of a line a comment.
inline bool starts_comment(std::string_view text) { return text.starts_with("//") || text.starts_with(';'); }

/// Takes plain text, and goes on after a mistake. A level that is too large gives no blocks.
std::vector<Block> parse_key_values(std::string_view text, std::string_view file, Problems &problems);

} // namespace es::level::detail

#pragma once

#include "problems.h"

namespace es::level::detail {

inline constexpr std::size_t kLargestFile = std::size_t{256} << 20;
inline constexpr std::size_t kMostEntities = 1'000'000;
inline constexpr std::size_t kMostKeys = 1024;
inline constexpr std::size_t kLongestText = 65'536;
inline constexpr int kDeepestNesting = 8;

struct KeyValue {
  std::string key;
  std::string value;
  std::size_t line = 0;
};

/// The text of one entity.
struct Block {
  std::size_t line = 0;
  std::vector<KeyValue> pairs;
};

/// Takes plain text, and goes on after a mistake. Comments and brushes are passed over.
std::vector<Block> parse_key_values(std::string_view text, std::string_view file, Problems &problems);

} // namespace es::level::detail

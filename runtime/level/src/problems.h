#pragma once

#include <es/error.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace es::level::detail {

struct Place {
  std::string_view file;
  /// 0 for the whole file.
  std::size_t line = 0;

  std::string text() const { return std::string(file) + (line == 0 ? "" : ":" + std::to_string(line)); }
};

/// All that is wrong with one load.
class Problems {
public:
  void add(const Place &place, const std::string &cause) {
    if (++count_ > kMostShown) return;
    const std::size_t rank = files_.emplace(place.file, files_.size()).first->second;
    found_.emplace(std::pair(rank, place.line), place.text() + ": " + cause);
  }

  std::size_t count() const { return count_; }
  /// A suggestion looks at every name, which for each of very many problems would take quadratic time.
  bool has_time_to_suggest() const { return count_ < 50; }

  /// By file and line.
  void throw_if_any() const {
    if (count_ == 0) return;
    std::vector<std::string> all;
    all.reserve(found_.size() + 1);
    for (const auto &[place, message] : found_) all.push_back(message);
    if (count_ > kMostShown) all.push_back("and " + std::to_string(count_ - kMostShown) + " more problems");
    throw Error(all.front(), {all.begin() + 1, all.end()});
  }

private:
  static constexpr std::size_t kMostShown = 1000;

  std::size_t count_ = 0;
  std::map<std::string, std::size_t> files_;
  std::multimap<std::pair<std::size_t, std::size_t>, std::string> found_;
};

/// In single quotes, cut if it is long, and with `?` for each control character.
inline std::string shown(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result(text.substr(0, kLongest));
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return "'" + result + (text.size() > kLongest ? "...'" : "'");
}

} // namespace es::level::detail

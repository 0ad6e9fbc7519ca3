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

  /// For what does not stop the load.
  void warn(const Place &place, const std::string &cause) {
    if (++warning_count_ <= kMostShown) warnings_.push_back({place.text() + ": " + cause});
  }

  /// Only the first about a subject is worded, by calling `cause`. The rest are counted.
  template <class Cause> void warn_once(const Place &place, const std::string &subject, const Cause &cause) {
    if (const auto earlier = subjects_.find(subject); earlier != subjects_.end()) {
      ++warnings_[earlier->second].count;
      return;
    }
    if (warning_count_ < kMostShown) subjects_.emplace(subject, warnings_.size());
    warn(place, cause());
  }

  /// For a class or a key that the program does not have.
  template <class Cause>
  void add_unknown(const Place &place, const std::string &subject, const Cause &cause) {
    if (allows_unknown)
      warn_once(place, subject, cause);
    else
      add(place, cause());
  }

  std::size_t count() const { return count_; }
  /// A suggestion looks at every name, which for each of very many problems would take quadratic time.
  bool has_time_to_suggest() const { return count_ < 50 && warning_count_ < 50; }

  std::vector<std::string> warnings() const {
    std::vector<std::string> all;
    all.reserve(warnings_.size() + 1);
    for (const auto &[text, count] : warnings_)
      all.push_back(count == 1 ? text : text + " (" + std::to_string(count) + " times)");
    if (warning_count_ > kMostShown)
      all.push_back("and " + std::to_string(warning_count_ - kMostShown) + " more warnings");
    return all;
  }

  /// By file and line.
  void throw_if_any() const {
    if (count_ == 0) return;
    std::vector<std::string> all;
    all.reserve(found_.size() + 1);
    for (const auto &[place, message] : found_) all.push_back(message);
    if (count_ > kMostShown) all.push_back("and " + std::to_string(count_ - kMostShown) + " more problems");
    throw Error(all.front(), {all.begin() + 1, all.end()});
  }

  bool allows_unknown = false;

private:
  struct Warning {
    std::string text;
    std::size_t count = 1;
  };

  static constexpr std::size_t kMostShown = 1000;

  std::size_t count_ = 0;
  std::map<std::string, std::size_t> files_;
  std::multimap<std::pair<std::size_t, std::size_t>, std::string> found_;
  std::size_t warning_count_ = 0;
  std::vector<Warning> warnings_;
  /// Where the warning about each is.
  std::map<std::string, std::size_t> subjects_;
};

/// In single quotes, cut if it is long, and with `?` for each control character.
inline std::string shown(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string result(text.substr(0, kLongest));
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return "'" + result + (text.size() > kLongest ? "...'" : "'");
}

} // namespace es::level::detail

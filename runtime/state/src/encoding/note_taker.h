#pragma once

#include <es/saves.h>

#include <unordered_map>

namespace es::detail {

/// Builds a load report, with one note for all the times that the same thing happens.
class NoteTaker {
public:
  /// The subject of a note that says nothing about the scripts.
  static constexpr const char *kWholeSave = "the save";

  /// The message is the subject and then `predicate`.
  void add(LoadNote::Kind kind, const std::string &subject, const std::string &predicate) {
    const auto [entry, is_new] = indices_.emplace(subject + " " + predicate, report_.notes.size());
    if (is_new) report_.notes.push_back({kind, subject, entry->first, 0});
    ++report_.notes[entry->second].count;
  }
  const std::vector<LoadNote> &so_far() const { return report_.notes; }
  LoadReport finish() { return std::move(report_); }

private:
  LoadReport report_;
  std::unordered_map<std::string, std::size_t> indices_;
};

} // namespace es::detail

#pragma once

#include <es/shared/text.h>

#include <numeric>
#include <vector>

namespace es::detail {

/// The edits from one text to the other, whatever their case. Swapping two neighbours is one.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i - 1]) == to_lower(b[j - 1]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min(std::min(old[j], row[j - 1]) + 1, old[j - 1] + (same(i, j) ? 0 : 1));
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

/// "; did you mean 'x'?" for the candidate that is nearest to `name`, or nothing if none is near.
template <class Names> std::string did_you_mean(std::string_view name, const Names &candidates) {
  constexpr std::size_t kLongestName = 200;
  std::size_t limit = name.size() > kLongestName ? 0 : name.size() / 3 + 2;
  std::string best;
  for (const auto &entry : candidates) {
    const std::string_view candidate(entry);
    if (std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size()) >= limit) continue;
    if (const std::size_t distance = edit_distance(name, candidate);
        distance < std::min(limit, name.size())) {
      limit = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : "; did you mean '" + best + "'?";
}

/// The same, or else the first few candidates, as in "; the keys are a, b and c".
template <class Names>
std::string suggestion(std::string_view name, const Names &candidates, std::string_view plural) {
  constexpr std::size_t kMostListed = 12;
  std::string text = did_you_mean(name, candidates);
  if (!text.empty()) return text;
  if (std::empty(candidates)) return "; there are no " + std::string(plural);
  std::size_t count = 0;
  for (const auto &candidate : candidates) {
    if (++count > kMostListed) return text + ", ...";
    text += count == 1 ? "; the " + std::string(plural) + " are " : ", ";
    text += candidate;
  }
  return text;
}

} // namespace es::detail

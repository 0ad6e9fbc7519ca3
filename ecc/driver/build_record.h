#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

namespace ecc {

/// A short name that differs whenever the words do.
std::string digestOf(std::span<const std::string> words);

/// What one file was built from, kept beside it, so that `ecc run` can tell that building it again would give
/// the same. Inputs are compared by their contents, and large ones by their sizes and times.
class BuildRecord {
public:
  /// `request` is all that decides the result besides files, such as the command.
  BuildRecord(std::string output, std::span<const std::string> request);

  const std::string &output() const { return output_; }
  bool isCurrent() const;

  /// Call before the file is built.
  void begin();
  /// Call once it is. An input may be a file that is missing, if its coming would change the result. Nothing
  /// is recorded if one has changed since `begin`.
  void finish(const std::vector<std::string> &inputs) const;

private:
  std::string path() const { return output_ + ".record"; }

  std::string output_;
  std::string request_;
  std::chrono::system_clock::time_point begun_;
};

} // namespace ecc

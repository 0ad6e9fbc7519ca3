#pragma once

#include "driver/process.h"

#include <span>

/// The folders in which `ecc run` keeps what it has built.
namespace ecc {

/// Keeps other runs of ecc out of a folder, until it ends or ecc does.
class FolderLock {
public:
  /// Makes the folder if need be. Does not wait for another holder.
  explicit FolderLock(const std::string &folder);
  FolderLock(const FolderLock &) = delete;
  FolderLock &operator=(const FolderLock &) = delete;
  ~FolderLock();

  enum class Result : unsigned char { Held, Busy, Failed };
  Result result() const { return result_; }

private:
  int descriptor_ = -1;
  Result result_ = Result::Failed;
};

/// It lies in `$ECC_CACHE_DIR`, or else among the user's caches. If that is empty or cannot be written, a
/// temporary folder stands in. The folders that were used longest ago are removed as new ones come.
class BuildCache {
public:
  /// Runs with equal `program` get the same folder, unless they overlap.
  explicit BuildCache(std::span<const std::string> program);

  bool isTemporary() const { return scratch_.has_value(); }
  /// This run has it to itself.
  const std::string &programFolder() const { return programFolder_; }
  /// For precompiled headers. All runs with equal `command` share it, and one that writes there must lock it.
  std::string headerFolder(std::span<const std::string> command) const;

private:
  bool claimProgramFolder(std::span<const std::string> program);

  std::optional<ScratchFolder> scratch_;
  std::string root_;
  std::string programFolder_;
  std::optional<FolderLock> lock_;
};

} // namespace ecc

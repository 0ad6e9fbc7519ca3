#include "driver/build_cache.h"

#include "driver/build_record.h"
#include "source/paths.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <chrono>

namespace ecc {
namespace {

using Clock = std::chrono::system_clock;

std::string configuredRoot() {
  if (const auto chosen = llvm::sys::Process::GetEnv("ECC_CACHE_DIR"))
    return chosen->empty() ? "" : absolutePath(*chosen);
  llvm::SmallString<128> caches;
  return llvm::sys::path::cache_directory(caches) ? joinPath(absolutePath(caches.str()), "ecc") : "";
}

/// Its time of change says when the folder was last used, and only a folder that has it is ever removed.
std::string useMarkOf(const std::string &folder) { return joinPath(folder, "ecc-used"); }

/// Returns whether this is its first use.
bool markUsed(const std::string &folder) {
  const bool isNew = !llvm::sys::fs::exists(useMarkOf(folder));
  std::error_code error = llvm::sys::fs::create_directories(folder, true, llvm::sys::fs::owner_all);
  const llvm::raw_fd_ostream emptied(useMarkOf(folder), error);
  return isNew;
}

/// Removes all but the newest `kept` folders of `parent`, unless one is locked or has been used after
/// `spared`.
void removeOldFolders(const std::string &parent, std::size_t kept, Clock::time_point spared) {
  std::vector<std::pair<llvm::sys::TimePoint<>, std::string>> folders;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error))
    if (llvm::sys::fs::file_status status; !llvm::sys::fs::status(useMarkOf(entry->path()), status))
      folders.emplace_back(status.getLastModificationTime(), entry->path());
  std::ranges::sort(folders, std::greater());
  for (const auto &[used, folder] : std::span(folders).subspan(std::min(kept, folders.size())))
    if (used < spared)
      if (const FolderLock lock(folder); lock.result() == FolderLock::Result::Held)
        std::ignore = llvm::sys::fs::remove_directories(folder);
}

} // namespace

FolderLock::FolderLock(const std::string &folder) {
  namespace fs = llvm::sys::fs;
  const std::string path = joinPath(folder, "lock");
  if (fs::create_directories(folder, true, fs::owner_all) ||
      fs::openFileForReadWrite(path, descriptor_, fs::CD_OpenAlways, fs::OF_None))
    return;
  if (const std::error_code error = fs::tryLockFile(descriptor_)) {
    result_ = error == std::errc::no_lock_available ? Result::Busy : Result::Failed;
    return;
  }
  // The last holder may have removed the folder.
  fs::file_status held;
  fs::file_status named;
  const bool isSame =
      !fs::status(descriptor_, held) && !fs::status(path, named) && fs::equivalent(held, named);
  result_ = isSame ? Result::Held : Result::Busy;
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(descriptor_);
}

BuildCache::BuildCache(std::span<const std::string> program) : root_(configuredRoot()) {
  if (!root_.empty() && claimProgramFolder(program)) return;
  lock_.reset();
  root_ = programFolder_ = scratch_.emplace().path();
}

bool BuildCache::claimProgramFolder(std::span<const std::string> program) {
  constexpr int kMostAtOnce = 16;
  constexpr std::size_t kProgramsKept = 64;
  const std::string parent = joinPath(root_, "programs");
  for (int copy = 0; copy < kMostAtOnce; ++copy) {
    programFolder_ = joinPath(parent, fmt::format("{}-{}", digestOf(program), copy));
    const FolderLock::Result result = lock_.emplace(programFolder_).result();
    if (result == FolderLock::Result::Busy) continue;
    if (result == FolderLock::Result::Failed) return false;
    const Clock::time_point before = Clock::now() - std::chrono::seconds(1);
    if (markUsed(programFolder_)) removeOldFolders(parent, kProgramsKept, before);
    return true;
  }
  return false;
}

std::string BuildCache::headerFolder(std::span<const std::string> command) const {
  constexpr std::size_t kHeadersKept = 8;
  const std::string parent = joinPath(root_, "headers");
  std::string folder = joinPath(parent, digestOf(command));
  // A compiler reads these without a lock.
  if (markUsed(folder)) removeOldFolders(parent, kHeadersKept, Clock::now() - std::chrono::minutes(10));
  return folder;
}

} // namespace ecc

#include "driver/output_files.h"

#include "driver/authorship.h"
#include "driver/signals.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <deque>
#include <filesystem>

namespace ecc {
namespace {

namespace fs = llvm::sys::fs;

/// Takes lines from `text` up to the first that is no `#line`, and notes the files that the others name.
llvm::StringRef nextLineThatMatters(llvm::StringRef &text, std::set<llvm::StringRef> &files) {
  for (;;) {
    llvm::StringRef line;
    std::tie(line, text) = text.split('\n');
    if (!std::string_view(line).starts_with("#line ")) return line;
    if (line.contains('"')) files.insert(line.split('"').second);
  }
}

bool differOnlyInLineNumbers(llvm::StringRef before, llvm::StringRef after) {
  std::set<llvm::StringRef> filesBefore;
  std::set<llvm::StringRef> filesAfter;
  while (!before.empty() || !after.empty())
    if (nextLineThatMatters(before, filesBefore) != nextLineThatMatters(after, filesAfter)) return false;
  return filesBefore == filesAfter;
}

/// A path such as /dev/stdout leads to one of these. It means an open descriptor, not the file that has its
/// name.
bool namesDescriptor(const std::string &path) {
  const std::string folder = canonicalPath(parentPath(path));
  return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

/// The file gets the time of change of `timeLike`, if there is that.
std::error_code writeAndClose(int descriptor, std::string_view text,
                              const fs::file_status *timeLike = nullptr) {
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  stream << text;
  std::error_code error;
  if (timeLike != nullptr)
    error = fs::setLastAccessAndModificationTime(descriptor, timeLike->getLastModificationTime());
  stream.close();
  if (stream.has_error()) error = stream.error();
  stream.clear_error();
  return error;
}

/// One output on its way. Each step returns what went wrong, or nothing.
class PendingFile {
public:
  explicit PendingFile(const OutputFiles::Entry &entry) : entry_(entry) {}

  const std::string &path() const { return entry_.file.path; }

  /// Looks at what is there, and changes nothing.
  std::string examine() {
    destination_ = path();
    std::error_code error = fs::status(destination_, old_, /*follow=*/false);
    const bool isLink = !error && fs::is_symlink_file(old_);
    if (isLink) {
      destination_ = endOfLinks(path());
      error = fs::status(destination_, old_);
    }
    if (error) return error == std::errc::no_such_file_or_directory ? "" : cannotWrite(error);
    if (fs::is_directory(old_)) return cannotWrite(std::make_error_code(std::errc::is_a_directory));
    if (fs::is_regular_file(old_) && !(isLink && namesDescriptor(destination_))) return examineText();
    action_ = Action::Stream;
    return {};
  }

  std::string writeIfStream() {
    return action_ == Action::Stream ? cannotWrite(appendToFile(destination_, entry_.file.text)) : "";
  }

  std::string writeTemporary() {
    const bool hasFile = action_ != Action::Stream && action_ != Action::Keep;
    return hasFile ? cannotWrite(writeBeside()) : "";
  }

  std::string rename() {
    if (temporary_.empty()) return {};
    const std::error_code error = fs::rename(temporary_, destination_);
    if (!error) temporary_.clear();
    return cannotWrite(error);
  }

  std::string discard() { return temporary_.empty() ? "" : cannotWrite(fs::remove(temporary_)); }

private:
  enum class Action : std::uint8_t { Create, Replace, ReplaceAndKeepTime, Keep, Stream };

  static std::string cannotWrite(const std::error_code &error) {
    return error ? "cannot write the file: " + error.message() : "";
  }

  std::string examineText() {
    action_ = Action::Replace;
    const bool isGuarded =
        !entry_.replacesInput && (isNamedAsSource(path()) || isNamedAsSource(destination_));
    if (!isGuarded && entry_.keep == KeepTimeIf::Never) return {};
    const auto old =
        llvm::MemoryBuffer::getFile(destination_, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!old) return "cannot read the file to see whether it may be replaced: " + old.getError().message();
    const llvm::StringRef before = (*old)->getBuffer();
    if (isGuarded && !isGeneratedOrBlank(before))
      return "no Ecc wrote this file, so it is not replaced; move or delete it, or give the output another "
             "name or folder";
    if (entry_.keep == KeepTimeIf::Never) return {};
    if (before == entry_.file.text)
      action_ = Action::Keep;
    else if (entry_.keep == KeepTimeIf::OnlyLineNumbersDiffer &&
             differOnlyInLineNumbers(before, entry_.file.text))
      action_ = Action::ReplaceAndKeepTime;
    return {};
  }

  std::error_code writeBeside() {
    const std::string folder = parentPath(destination_);
    if (action_ == Action::Create && !folder.empty() && !fs::is_directory(folder))
      if (const std::error_code error = fs::create_directories(folder)) return error;

    // LLVM's unique names would replace any '%' in the folder too.
    int descriptor = -1;
    std::error_code error = std::make_error_code(std::errc::file_exists);
    for (int attempt = 0; error == std::errc::file_exists; ++attempt) {
      const std::string candidate = fmt::format("{}.{}_tmp", destination_, attempt);
      error = fs::openFileForWrite(candidate, descriptor, fs::CD_CreateNew);
      if (!error) temporary_ = candidate;
    }
    if (error) return error;
    if (action_ != Action::Create) {
      // Either may be forbidden, to this user or on this file system, and is not worth the output.
#ifndef _WIN32
      std::ignore = fs::changeFileOwnership(descriptor, old_.getUser(), old_.getGroup());
#endif
      std::ignore = fs::setPermissions(descriptor, old_.permissions());
    }
    return writeAndClose(descriptor, entry_.file.text,
                         action_ == Action::ReplaceAndKeepTime ? &old_ : nullptr);
  }

  const OutputFiles::Entry &entry_;
  Action action_ = Action::Create;
  std::string destination_;
  fs::file_status old_;
  /// Set for as long as that file exists.
  std::string temporary_;
};

} // namespace

bool OutputFiles::commit(Diagnostics &diagnostics) const {
  std::deque<PendingFile> pending(files_.begin(), files_.end());
  const auto take = [&](PendingFile &file, std::string (PendingFile::*step)()) {
    const std::string problem = (file.*step)();
    if (!problem.empty()) diagnostics.reportAboutFile(Diag::UnwritableOutput, file.path(), problem);
    return problem.empty();
  };
  const auto allTake = [&](std::string (PendingFile::*step)()) {
    return llvm::all_of(pending, [&](PendingFile &file) { return take(file, step); });
  };
  bool succeeded = true;
  for (PendingFile &file : pending) succeeded = take(file, &PendingFile::examine) && succeeded;
  // A stream may keep ecc waiting for as long as it likes, so no temporary file exists yet.
  if (!succeeded || !allTake(&PendingFile::writeIfStream)) return false;
  const HeldSignals held;
  succeeded = allTake(&PendingFile::writeTemporary) && allTake(&PendingFile::rename);
  for (PendingFile &file : pending) take(file, &PendingFile::discard);
  return succeeded;
}

std::string endOfLinks(std::string path) {
  // The system's own limit. Whoever opens the result learns of the loop.
  constexpr int kMostLinks = 40;
  for (int count = 0; count < kMostLinks; ++count) {
    std::error_code error;
    const std::string target = std::filesystem::read_symlink(path, error).string();
    if (error || namesDescriptor(path)) break;
    path = joinPath(parentPath(path), target);
  }
  return path;
}

std::error_code appendToFile(const std::string &path, std::string_view text) {
  int descriptor = -1;
  const std::error_code error = fs::openFileForWrite(path, descriptor, fs::CD_OpenAlways, fs::OF_Append);
  return error ? error : writeAndClose(descriptor, text);
}

} // namespace ecc

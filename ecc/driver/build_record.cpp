#include "driver/build_record.h"

#include "driver/output_files.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ecc {
namespace {

/// So that a record which is cut short is not taken for one with fewer inputs.
constexpr std::string_view kLastLine = "end";

std::string digestOfText(llvm::StringRef text) { return fmt::format("{:016x}", llvm::MD5Hash(text)); }

std::string fingerprintOf(const std::string &path) {
  constexpr std::uint64_t kLargestRead = 1 << 20;
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status) || !llvm::sys::fs::is_regular_file(status)) return "-";
  if (status.getSize() > kLargestRead)
    return fmt::format("{}@{}", status.getSize(),
                       status.getLastModificationTime().time_since_epoch().count());
  const auto contents = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
                                                    /*IsVolatile=*/true);
  return contents ? digestOfText((*contents)->getBuffer()) : "?";
}

} // namespace

std::string digestOf(std::span<const std::string> words) {
  return digestOfText(llvm::join(words.begin(), words.end(), llvm::StringRef("\0", 1)));
}

BuildRecord::BuildRecord(std::string output, std::span<const std::string> request)
    : output_(std::move(output)), request_(digestOf(request)) {}

bool BuildRecord::isCurrent() const {
  const auto record = llvm::MemoryBuffer::getFile(path());
  if (!record) return false;
  llvm::line_iterator line(**record);
  if (line.is_at_end() || *line != request_) return false;
  for (++line; !line.is_at_end(); ++line) {
    if (std::string_view(*line) == kLastLine) return true;
    const auto [fingerprint, file] = line->split(' ');
    if (fingerprint != fingerprintOf(file.str())) return false;
  }
  return false;
}

void BuildRecord::begin() {
  std::ignore = llvm::sys::fs::remove(path());
  begun_ = std::chrono::system_clock::now();
}

void BuildRecord::finish(const std::vector<std::string> &inputs) const {
  std::string text = fmt::format("{}\n{} {}\n", request_, fingerprintOf(output_), output_);
  for (const std::string &input : inputs) {
    text += fmt::format("{} {}\n", fingerprintOf(input), input);
    // Asked after the file has been read, so that a change in between is seen too.
    if (llvm::sys::fs::file_status status; !llvm::sys::fs::status(input, status) &&
                                           llvm::sys::fs::is_regular_file(status) &&
                                           status.getLastModificationTime() > begun_)
      return;
  }
  // Without a record the file is only built again.
  std::ignore = appendToFile(path(), fmt::format("{}{}\n", text, kLastLine));
}

} // namespace ecc

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace llvm {
class MemoryBuffer;
}

namespace ecc {

/// The largest input, in bytes.
inline constexpr std::size_t kMaxSourceBytes = std::size_t{64} << 20;

/// A one-based line and a one-based column, counted in bytes.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// The text of one input: no byte-order mark, "\n" line ends, UTF-16 turned into UTF-8. All other bytes are
/// as they were saved.
class SourceFile {
public:
  SourceFile(std::string path, std::string_view bytes);

  /// Returns null and sets `problem` if the file cannot be read or is too large.
  static std::unique_ptr<SourceFile> read(const std::string &path, std::string &problem);

  const std::string &path() const { return path_; }
  std::string_view text() const { return text_; }
  /// Why the bytes are not text, or empty. If set, `text()` is empty.
  const std::string &encodingProblem() const { return encodingProblem_; }

  Position position(std::uint32_t offset) const;
  /// The line without its line end.
  std::string_view lineText(std::uint32_t line) const;

private:
  static constexpr std::uint32_t kBytesPerSample = 32;

  std::uint32_t lineOf(std::uint32_t offset, std::uint32_t earliest) const;
  void findLineStarts() const;

  std::string path_;
  std::string text_;
  std::string encodingProblem_;
  /// Built on first use: most files that are read for their declarations never need it.
  mutable std::vector<std::uint32_t> lineStarts_;
  /// The line of every `kBytesPerSample`th byte. A binary search in its place takes a thirtieth of a run.
  mutable std::vector<std::uint32_t> sampledLines_;
  mutable std::atomic<bool> hasLineStarts_ = false;
  mutable std::once_flag findsLineStarts_;
};

/// An input as it was saved. Fails as `SourceFile::read` does.
std::unique_ptr<llvm::MemoryBuffer> readSourceBytes(const std::string &path, std::string &problem);

/// Bytes `[begin, end)` of a file. Without a file it stands for the command line.
struct Span {
  const SourceFile *file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

} // namespace ecc

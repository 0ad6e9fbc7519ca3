#include "source/source_file.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace ecc {
namespace {

std::string withUnixLineEnds(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = bytes.find('\r'); at != std::string_view::npos; at = bytes.find('\r')) {
    text.append(bytes.substr(0, at));
    // Repeated conversions to CRLF leave "\r\r\n", which is still one line end.
    const std::size_t next = bytes.find_first_not_of('\r', at);
    const bool beforeLineFeed = next != std::string_view::npos && bytes[next] == '\n';
    const std::size_t returns = std::min(next, bytes.size()) - at;
    if (!beforeLineFeed) text.append(returns, '\n');
    bytes.remove_prefix(at + returns);
  }
  return text.append(bytes);
}

bool looksLikeUnmarkedUtf16(std::string_view bytes) {
  return bytes.size() >= 4 && ((bytes[1] == 0 && bytes[3] == 0 && bytes[0] != 0) ||
                               (bytes[0] == 0 && bytes[2] == 0 && bytes[1] != 0));
}

} // namespace

SourceFile::SourceFile(std::string path, std::string_view bytes) : path_(std::move(path)) {
  const llvm::ArrayRef<char> raw(bytes.data(), bytes.size());
  std::string converted;
  if (llvm::hasUTF16ByteOrderMark(raw)) {
    if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(raw, converted)) {
      encodingProblem_ = "the file starts as UTF-16 but is not valid UTF-16";
      return;
    }
    bytes = converted;
  } else if (looksLikeUnmarkedUtf16(bytes)) {
    encodingProblem_ = "the file looks like UTF-16 without a byte-order mark";
    return;
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  // DOS editors end a file with Ctrl-Z.
  if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);
  text_ = withUnixLineEnds(bytes);
}

std::unique_ptr<SourceFile> SourceFile::read(const std::string &path, std::string &problem) {
  const std::unique_ptr<llvm::MemoryBuffer> bytes = readSourceBytes(path, problem);
  return bytes ? std::make_unique<SourceFile>(path, bytes->getBuffer()) : nullptr;
}

std::unique_ptr<llvm::MemoryBuffer> readSourceBytes(const std::string &path, std::string &problem) {
  const std::string tooLarge = "the file is larger than " + std::to_string(kMaxSourceBytes >> 20) + " MiB";
  llvm::sys::fs::file_status status;
  if (!llvm::sys::fs::status(path, status)) {
    if (status.getSize() > kMaxSourceBytes) problem = tooLarge;
    if (status.type() == llvm::sys::fs::file_type::character_file) problem = "it is a device, not a file";
    if (!problem.empty()) return nullptr;
  }
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer || (*buffer)->getBufferSize() > kMaxSourceBytes) {
    problem = buffer ? tooLarge : buffer.getError().message();
    return nullptr;
  }
  return std::move(*buffer);
}

std::uint32_t SourceFile::lineOf(std::uint32_t offset, std::uint32_t earliest) const {
  std::uint32_t line = earliest;
  while (line < lineStarts_.size() && lineStarts_[line] <= offset) ++line;
  return line;
}

void SourceFile::findLineStarts() const {
  std::call_once(findsLineStarts_, [this] {
    lineStarts_.push_back(0);
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
      lineStarts_.push_back(static_cast<std::uint32_t>(at + 1));
    sampledLines_.resize(text_.size() / kBytesPerSample + 1);
    for (std::uint32_t sample = 0, line = 1; sample < sampledLines_.size(); ++sample)
      sampledLines_[sample] = line = lineOf(sample * kBytesPerSample, line);
    hasLineStarts_ = true;
  });
}

Position SourceFile::position(std::uint32_t offset) const {
  if (!hasLineStarts_) findLineStarts();
  const std::uint32_t line =
      lineOf(offset, sampledLines_[std::min<std::size_t>(offset, text_.size()) / kBytesPerSample]);
  return {line, offset - lineStarts_[line - 1] + 1};
}

std::string_view SourceFile::lineText(std::uint32_t line) const {
  const std::uint32_t lastLine = position(static_cast<std::uint32_t>(text_.size())).line;
  const std::size_t begin = lineStarts_[line - 1];
  const std::size_t end = line < lastLine ? lineStarts_[line] - 1 : text_.size();
  return text().substr(begin, end - begin);
}

} // namespace ecc

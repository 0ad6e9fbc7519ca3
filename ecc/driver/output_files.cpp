#include "driver/output_files.h"

#include "source/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

namespace fs = llvm::sys::fs;

/// Takes lines from `text` up to the first that is no `#line`, and notes the files that the others name.
llvm::StringRef nextLineThatMatters(llvm::StringRef &text, std::set<llvm::StringRef> &files) {
  for (;;) {
    llvm::StringRef line;
    std::tie(line, text) = text.split('\n');
    if (!line.startswith("#line ")) return line;
    if (line.contains('"')) files.insert(line.split('"').second);
  }
}

bool canKeep(const emit::OutputFile &file, KeepIf keep) {
  if (keep == KeepIf::Never || !fs::is_regular_file(file.path)) return false;
  const auto existing =
      llvm::MemoryBuffer::getFile(file.path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!existing) return false;
  llvm::StringRef before = (*existing)->getBuffer();
  llvm::StringRef after = file.text;
  if (keep == KeepIf::Identical) return before == after;
  std::set<llvm::StringRef> filesBefore;
  std::set<llvm::StringRef> filesAfter;
  while (!before.empty() || !after.empty())
    if (nextLineThatMatters(before, filesBefore) != nextLineThatMatters(after, filesAfter)) return false;
  return filesBefore == filesAfter;
}

/// Sets `temporary` as soon as that file exists.
std::error_code writeBeside(const emit::OutputFile &file, std::string &temporary) {
  if (fs::is_directory(file.path)) return std::make_error_code(std::errc::is_a_directory);
  const std::string folder = parentPath(file.path);
  if (!folder.empty() && !fs::is_directory(folder))
    if (const std::error_code error = fs::create_directories(folder)) return error;

  // LLVM's unique names would replace any '%' in the folder too.
  int descriptor = -1;
  std::error_code error = std::make_error_code(std::errc::file_exists);
  for (int attempt = 0; error == std::errc::file_exists; ++attempt) {
    const std::string candidate = fmt::format("{}.{}_tmp", file.path, attempt);
    error = fs::openFileForWrite(candidate, descriptor, fs::CD_CreateNew);
    if (!error) temporary = candidate;
  }
  if (error) return error;
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  stream << file.text;
  stream.close();
  error = stream.error();
  stream.clear_error();
  return error;
}

std::string escapedForMake(std::string_view path) {
  std::string result;
  std::size_t backslashes = 0;
  for (const char c : path) {
    if (c == ' ' || c == '\t') result.append(backslashes, '\\');
    if (c == ' ' || c == '\t' || c == '#' || c == ':') result += '\\';
    if (c == '$') result += '$';
    // No depfile can hold a line end. As a wildcard it cannot start a rule of its own either.
    result += c == '\n' || c == '\r' ? '?' : c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return result;
}

} // namespace

bool OutputFiles::commit(Diagnostics &diagnostics) const {
  std::vector<std::string> temporaries(files_.size());
  bool failed = false;
  const auto check = [&](const std::error_code &error, const std::string &path) {
    if (error)
      diagnostics.reportAboutFile(Diag::UnwritableOutput, path, "cannot write the file: " + error.message());
    failed = failed || static_cast<bool>(error);
  };
  for (std::size_t index = 0; index < files_.size() && !failed; ++index)
    if (const Entry &entry = files_[index]; !canKeep(entry.file, entry.keep))
      check(writeBeside(entry.file, temporaries[index]), entry.file.path);
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (temporaries[index].empty()) continue;
    if (!failed) check(fs::rename(temporaries[index], files_[index].file.path), files_[index].file.path);
    if (failed) check(fs::remove(temporaries[index]), temporaries[index]);
  }
  return !failed;
}

std::string makeRule(const std::vector<std::string> &targets, const std::vector<std::string> &prerequisites) {
  std::string rule;
  for (const std::string &target : targets) rule += (rule.empty() ? "" : " ") + escapedForMake(target);
  rule += ':';
  for (const std::string &prerequisite : prerequisites) rule += " \\\n  " + escapedForMake(prerequisite);
  return rule + '\n';
}

} // namespace ecc

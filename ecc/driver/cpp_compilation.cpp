#include "driver/cpp_compilation.h"

#include "driver/depfile.h"
#include "driver/installation.h"
#include "driver/standard_streams.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>

#include <set>

namespace ecc {
namespace {

std::string contentsOf(const std::string &path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : "";
}

/// The include folders that a command adds, but for the runtime's.
std::set<std::string> foldersSearchedBy(std::span<const std::string> command) {
  std::set<std::string> folders;
  for (std::size_t at = 0; at + 1 < command.size(); ++at)
    for (const std::string_view option : {"-I", "-iquote", "-isystem", "-idirafter"})
      if (command[at].starts_with(option))
        folders.insert(
            absolutePath(command[at] == option ? command[at + 1] : command[at].substr(option.size())));
  std::erase_if(folders,
                [](const std::string &folder) { return pathBelow(installedPath("include"), folder); });
  return folders;
}

bool dependsOnMoreThanFiles(const std::string &text) {
  return llvm::any_of(std::array{"__DATE__", "__TIME__", "__TIMESTAMP__", "__has_include"},
                      [&](const char *word) { return text.find(word) != std::string::npos; });
}

/// Where a new file would be included in place of one of `headers`. How each was spelled is not known, so
/// this takes every end of its path.
std::set<std::string> rivalsOf(const std::vector<std::string> &headers,
                               const std::set<std::string> &folders) {
  std::set<std::string> rivals;
  for (const std::string &header : headers)
    for (std::size_t slash = header.find('/'); slash != std::string::npos;
         slash = header.find('/', slash + 1))
      for (const std::string &folder : folders) rivals.insert(joinPath(folder, header.substr(slash + 1)));
  return rivals;
}

} // namespace

std::vector<std::string> splitCommandLine(const char *text) {
  if (text == nullptr) return {};
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  (kIsWindows ? llvm::cl::TokenizeWindowsCommandLine : llvm::cl::TokenizeGNUCommandLine)(text, saver, words,
                                                                                         false);
  return {words.begin(), words.end()};
}

std::vector<std::string> withEnvironment(std::vector<std::string> command) {
  for (const char *name :
       {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "SDKROOT"})
    command.emplace_back(std::getenv(name) == nullptr ? "" : std::getenv(name));
  return command;
}

std::vector<std::string> filesNamedBy(std::span<const std::string> command) {
  std::vector<std::string> files;
  for (const std::string &word : command)
    if (!word.starts_with('-')) files.push_back(word.substr(word.starts_with('@') ? 1 : 0));
  // As in `CXX="ccache g++"`.
  if (command.size() > 1 && !command[1].empty())
    if (const auto program = llvm::sys::findProgramByName(command[1])) files.push_back(*program);
  return files;
}

std::vector<std::string> filesReadFor(const std::string &output) {
  return prerequisitesOf(contentsOf(output + ".d"));
}

CppCompilation::CppCompilation(std::vector<std::string> command, std::string output, std::string precompiled)
    : command_(std::move(command)), precompiled_(std::move(precompiled)),
      record_(std::move(output), withEnvironment(command_)) {}

void CppCompilation::start() {
  const std::string &output = record_.output();
  std::vector<std::string> command = command_;
  command.insert(command.end(), {"-o", output + ".new", "-MD", "-MF", output + ".d", "-MT", "output"});
  if (wantsColour()) command.emplace_back("-fdiagnostics-color=always");
  record_.begin();
  process_.emplace(command, "the C++ compiler", ChildProcess::Kind::Tool, output + ".messages");
}

bool CppCompilation::succeeds(bool printsMessages) {
  const std::string &output = record_.output();
  const bool succeeded = process_.has_value() && process_->succeeds();
  const std::string messages = contentsOf(output + ".messages");
  if (printsMessages) llvm::errs() << messages;
  if (!succeeded) return false;
  // Under another name until now, since other runs may be reading a precompiled header.
  if (const std::error_code error = llvm::sys::fs::rename(output + ".new", output)) {
    if (printsMessages)
      throw ToolchainError("the C++ compiler has not made " + output + ": " + error.message());
    return false;
  }
  if (!printsMessages || messages.empty())
    if (const auto files = inputs()) record_.finish(*files);
  return true;
}

std::optional<std::vector<std::string>> CppCompilation::inputs() const {
  std::vector<std::string> read = filesReadFor(record_.output());
  if (read.empty()) return std::nullopt;
  const std::set<std::string> searched = foldersSearchedBy(command_);
  std::set<std::string> folders = searched;
  for (std::string &file : read) {
    file = absolutePath(file);
    if (!llvm::sys::fs::exists(file)) return std::nullopt;
    const auto holdsIt = [&](const std::string &folder) { return pathBelow(folder, file).has_value(); };
    if (&file != read.data() && llvm::none_of(searched, holdsIt)) continue;
    // The user's own file, whose `#include "..."` looks beside it first.
    if (dependsOnMoreThanFiles(contentsOf(file))) return std::nullopt;
    folders.insert(parentPath(file));
  }
  std::set<std::string> all = rivalsOf(read, folders);
  all.insert(read.begin(), read.end());
  for (const std::string &file : filesNamedBy(command_)) all.insert(file);
  if (!precompiled_.empty()) all.insert(precompiled_);
  return std::vector(all.begin(), all.end());
}

} // namespace ecc

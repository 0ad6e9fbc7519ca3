#include "format/clang_format.h"

#include "driver/llvm_tools.h"
#include "driver/process.h"
#include "format/format.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc::format {
namespace {

/// Options that change tokens or line ends, and are off unless a style says otherwise. Includes and comments
/// need none, since clang-format never sees their text.
constexpr std::string_view kLeftOut[]{"BasedOnStyle",
                                      "EnumTrailingComma",
                                      "InsertBraces",
                                      "InsertTrailingCommas",
                                      "IntegerLiteralSeparator",
                                      "LineEnding",
                                      "NumericLiteralCase",
                                      "QualifierAlignment",
                                      "QualifierOrder",
                                      "RawStringFormats",
                                      "RemoveBracesLLVM",
                                      "RemoveParentheses",
                                      "RemoveSemicolon",
                                      "UseCRLF"};
/// Those that are on.
constexpr std::string_view kTurnedOff[]{"BreakStringLiterals", "FixNamespaceComments",
                                        "SortUsingDeclarations"};

class TemporaryFile {
public:
  explicit TemporaryFile(std::string_view text = {}) {
    int descriptor = -1;
    check(llvm::sys::fs::createTemporaryFile("ecc-format", "", descriptor, path_));
    remover_.setFile(path_);
    llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
    stream << text;
    stream.close();
    const std::error_code error = stream.error();
    stream.clear_error();
    check(error);
  }

  llvm::StringRef path() const { return path_; }

  std::string text() const {
    const auto buffer = llvm::MemoryBuffer::getFile(path_);
    check(buffer.getError());
    return (*buffer)->getBuffer().str();
  }

private:
  static void check(const std::error_code &error) {
    if (error) throw FormatError("cannot use a temporary file for clang-format: " + error.message());
  }

  llvm::SmallString<128> path_;
  llvm::FileRemover remover_;
};

} // namespace

std::string findClangFormat(const std::string &name) try {
  return findLlvmTool("clang-format", name);
} catch (const ToolchainError &error) {
  throw FormatError(error.what());
}

ClangFormat::ClangFormat(std::string program, std::string script)
    : program_(std::move(program)), script_(std::move(script)) {
  // The dump has every option that this version knows, each with its value on indented lines or its own.
  const std::string dump = run({"--dump-config", "--assume-filename=" + absolutePath(script_) + ".cpp"}, "");
  std::string_view key;
  for (const llvm::StringRef line : llvm::split(dump, '\n')) {
    const bool startsOption = !line.empty() && line.front() != ' ';
    if (startsOption) key = line.split(':').first;
    readOption(key, startsOption ? line.split(':').second.trim() : line.trim(" -'\r"));
    if (llvm::is_contained(kTurnedOff, key))
      configuration_ += startsOption ? fmt::format("{}: false\n", key) : "";
    else if (!llvm::is_contained(kLeftOut, key))
      configuration_.append(line).append("\n");
  }
  if (dump.find("\nColumnLimit:") == std::string::npos)
    throw FormatError(
        fmt::format("'{}' is not clang-format: it prints no style for --dump-config", program_));
}

void ClangFormat::readOption(std::string_view key, std::string_view value) {
  if (key == "DisableFormat") style_.isDisabled = value == "true";
  if (key == "ColumnLimit") llvm::to_integer(value, style_.columnLimit);
  if (key == "TabWidth") llvm::to_integer(value, style_.tabWidth);
  if (key == "SpacesBeforeTrailingComments") llvm::to_integer(value, style_.spacesBeforeTrailingComments);
  if (key == "WhitespaceSensitiveMacros") style_.whitespaceSensitiveMacros.emplace_back(value);
}

std::string ClangFormat::layOut(std::string_view cpp) const {
  const TemporaryFile configuration(configuration_);
  // The name tells the language. It lies outside the project, whose .clang-format-ignore is about its C++.
  const std::string path = configuration.path().str();
  return run({"--style=file:" + path, "--assume-filename=" + path + ".cpp"}, cpp);
}

std::string ClangFormat::run(const std::vector<std::string> &arguments, std::string_view input) const {
  const TemporaryFile given(input);
  const TemporaryFile printed;
  const TemporaryFile complaints;
  std::vector<llvm::StringRef> command{program_};
  command.insert(command.end(), arguments.begin(), arguments.end());
  std::string problem;
  const int exitCode = llvm::sys::ExecuteAndWait(program_, command, /*Env=*/{},
                                                 {given.path(), printed.path(), complaints.path()},
                                                 /*SecondsToWait=*/0, /*MemoryLimit=*/0, &problem);
  if (exitCode == 0) return printed.text();
  if (problem.empty()) problem = fmt::format("exit code {}", exitCode);
  const std::string message =
      fmt::format("'{}' failed on '{}' ({})\n{}", program_, script_, problem, complaints.text());
  throw FormatError(llvm::StringRef(message).rtrim().str());
}

} // namespace ecc::format

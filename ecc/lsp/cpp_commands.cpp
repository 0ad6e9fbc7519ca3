#include "lsp/cpp_commands.h"

#include "driver/cpp_compilation.h"
#include "lsp/transport.h"
#include "source/json_input.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ecc::lsp {
namespace {

std::vector<std::string> wordsOf(const json::Value &entry) {
  std::vector<std::string> words;
  for (const json::Value &argument : listAt(entry, "arguments")) words.push_back(textAt(argument, ""));
  if (!words.empty()) return words;
  return splitCommandLine(textAt(entry, "command").c_str());
}

/// Takes out the input, and the `-I` options.
CppCommand commandOf(const json::Value &entry, const std::string &file) {
  CppCommand command;
  command.folder = textAt(entry, "directory");
  const std::vector<std::string> words = wordsOf(entry);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string &word = words[at];
    const bool isInclude =
        word.starts_with("-I") || (word.starts_with("/I") && words.front().ends_with(".exe"));
    if (isInclude && (word.size() > 2 || at + 1 < words.size()))
      command.includeFolders.push_back(
          absolutePath(joinPath(command.folder, word.size() > 2 ? word.substr(2) : words[++at])));
    else if (word != "--" && absolutePath(joinPath(command.folder, word)) != file)
      command.arguments.push_back(word);
  }
  return command;
}

CppCommand guessFor(const std::string &script, const Settings &settings) {
  CppCommand command{parentPath(script), {"clang++"}, {}, /*isGuess=*/true};
  if (settings.target == Target::Native) {
    llvm::append_range(command.arguments, std::array{"-std=c++20", "-idirafter"});
    command.arguments.push_back(joinPath(settings.runtimeFolder, "es/prologue"));
    command.includeFolders.push_back(settings.runtimeFolder);
    return command;
  }
  llvm::append_range(command.arguments, std::array{"-std=gnu++14", "-fms-extensions", "-w"});
#ifndef _WIN32
  command.arguments.emplace_back("-DPLATFORM_UNIX=1");
#endif
  // Where the games keep their StdH.h.
  command.includeFolders.push_back(joinPath(command.folder, "StdH"));
  return command;
}

/// Higher is better. The first two are 0 for a file that has nothing to do with the script.
std::tuple<bool, std::size_t, std::size_t> likeness(const std::string &script, const std::string &file,
                                                    const CppCommand &command) {
  std::size_t longestFolder = 0;
  for (const std::string &folder : command.includeFolders)
    if (script.starts_with(folder) && pathBelow(folder, script))
      longestFolder = std::max(longestFolder, folder.size());
  const bool isOutput = fileName(file) == withoutExtension(fileName(script)) + ".cpp";
  return {isOutput && (longestFolder > 0 || parentPath(file) == parentPath(script)), longestFolder,
          std::ranges::mismatch(script, file).in1 - script.begin()};
}

} // namespace

const std::vector<CppCommands::Entry> &CppCommands::entriesIn(const std::string &buildFolder) {
  const std::string path = joinPath(buildFolder, kCompileCommandsName);
  Database &database = databases_[path];
  std::error_code gone;
  const auto written = std::filesystem::last_write_time(path, gone);
  if (written == database.written) return database.entries;
  database = {written, {}};
  const auto bytes = llvm::MemoryBuffer::getFile(path);
  try {
    const json::Value list = parseJson(bytes ? (*bytes)->getBuffer() : "[]");
    for (const json::Value &entry : listAt(list, "")) {
      const std::string file = absolutePath(joinPath(textAt(entry, "directory"), textAt(entry, "file")));
      CppCommand command = commandOf(entry, file);
      if (!file.ends_with(".c") && !command.arguments.empty())
        database.entries.push_back({file, std::move(command)});
    }
  } catch (const JsonError &error) {
    std::fprintf(stderr, "ecc lsp: %s: %s\n", path.c_str(), error.what());
  }
  return database.entries;
}

CppCommand CppCommands::find(const std::string &script, const Project &project,
                             const std::vector<std::string> &buildFolders) {
  CppCommand command = guessFor(script, project.settings());
  std::tuple<bool, std::size_t, std::size_t> best{false, 1, 0};
  std::string build;
  for (const std::string &folder : buildFolders)
    for (const Entry &entry : entriesIn(folder))
      if (const auto rank = likeness(script, entry.file, entry.command); rank > best) {
        best = rank;
        command = entry.command;
        build = folder;
      }
  std::vector<std::string> &folders = command.includeFolders;
  for (const std::string &folder : project.settings().includeFolders)
    if (!llvm::is_contained(folders, absolutePath(folder))) folders.push_back(absolutePath(folder));
  if (!build.empty() && !pathBelow(build, script))
    std::ranges::stable_partition(folders,
                                  [&](const std::string &folder) { return !pathBelow(build, folder); });
  return command;
}

} // namespace ecc::lsp

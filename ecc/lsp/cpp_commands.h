#pragma once

#include "lsp/project.h"

namespace ecc::lsp {

/// How the C++ of a script is compiled.
struct CppCommand {
  std::string folder;
  /// The compiler and its options, without an input.
  std::vector<std::string> arguments;
  /// Absolute, in the order of the search.
  std::vector<std::string> includeFolders;
  /// No build has said so, and the code may well need more.
  bool isGuess = false;
};

/// Finds that in the compile_commands.json of a build.
class CppCommands {
public:
  /// It is the command for the script's own output, or else for the file that is most like that. The scripts'
  /// folders come before those of the build, whose generated headers may be out of date.
  CppCommand find(const std::string &script, const Project &project,
                  const std::vector<std::string> &buildFolders);

private:
  struct Entry {
    std::string file;
    CppCommand command;
  };
  struct Database {
    std::filesystem::file_time_type written;
    std::vector<Entry> entries;
  };

  const std::vector<Entry> &entriesIn(const std::string &buildFolder);

  std::map<std::string, Database> databases_;
};

} // namespace ecc::lsp

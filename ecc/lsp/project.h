#pragma once

#include "driver/options.h"
#include "model/workspace.h"

#include <chrono>
#include <filesystem>

namespace ecc::lsp {

/// A file that the editor has open.
struct Document {
  std::string uri;
  std::string text;
  std::int64_t version = 0;
  /// Differs for every text that any document has had.
  std::uint64_t stamp = 0;

  /// Any other is new and unsaved, or a copy such as one from version control.
  bool isFile() const { return uri.starts_with("file:"); }
};

inline constexpr std::string_view kCompileCommandsName = "compile_commands.json";

/// By canonical path.
using Documents = std::map<std::string, Document>;

/// Files that are compiled with the same options. What it returns is valid until the next `catchUp`.
class Project {
public:
  /// The `programFiles` go into one program, so their ids must differ.
  Project(Options options, std::vector<std::string> programFiles);

  /// One with the same options that has read nothing yet.
  std::unique_ptr<Project> twin() const { return std::make_unique<Project>(options_, programFiles_); }

  const Settings &settings() const { return options_.settings; }
  const WarningPolicy &warnings() const { return options_.warnings; }
  const std::vector<std::string> &programFiles() const { return programFiles_; }
  model::Workspace &workspace() { return workspace_; }

  /// Takes in the editor's texts, and if `looksAtDisk`, changes to other files. With `skipped`, that one can
  /// wait.
  void catchUp(const Documents &documents, bool looksAtDisk, const std::string &skipped = {});
  /// Takes a document's text in the form that has just been read, with or without errors.
  void adopt(const std::string &path, const Document &document, std::unique_ptr<model::Module> module);

private:
  Options options_;
  std::vector<std::string> programFiles_;
  model::Workspace workspace_;
  /// For each document that stands in for its file, which text of it the workspace has.
  std::map<std::string, std::uint64_t> adoptedStamps_;
  std::filesystem::file_time_type lastLook_ = std::filesystem::file_time_type::clock::now();
};

/// Works out the options of each file: from a build folder, from ecc.toml, from a tree of Serious Engine, or
/// else the server's own.
class Projects {
public:
  explicit Projects(const Options &defaults) : defaults_(defaults) {}

  void addRoot(const std::string &folder) { roots_.push_back(folder); }
  void removeRoot(const std::string &folder) { std::erase(roots_, folder); }
  const std::vector<std::string> &roots() const { return roots_; }
  void addBuildFolder(const std::string &folder) { buildFolders_.push_back(folder); }

  /// The path must be canonical.
  Project &of(const std::string &path);
  /// The folders that have a compile_commands.json which may be about a script.
  std::vector<std::string> buildFoldersOf(const std::string &path) const;
  /// The options that name other programs: the server's own, and where it has none those of ecc.toml.
  Options toolsFor(const std::string &path) const;
  /// Has each file's options worked out anew, and the folders listed again.
  void forgetLayout();
  /// The canonical paths of the .es files in the editor's folders.
  const std::vector<std::string> &filesInRoots();
  /// The same for the files with any of these endings, which are listed anew each time.
  std::vector<std::string> findInRoots(std::span<const std::string_view> endings) const;

private:
  /// What one call of `add_entity_sources()` gives to ecc, and all the files of its target.
  struct Call {
    std::vector<std::string> arguments;
    std::vector<std::string> sources;
    std::vector<std::string> programFiles;
  };

  std::vector<std::string> foldersToSearch(const std::string &path) const;
  const std::vector<Call> &callsNear(const std::string &folder);
  const Call *findCall(const std::string &path);
  Project &forCall(const Call &call, const std::string &path);
  Project &forLooseFile(const std::string &path);

  const Options &defaults_;
  std::vector<std::string> roots_;
  std::vector<std::string> buildFolders_;
  /// By their options, as one text.
  std::map<std::string, Project> projects_;
  std::map<std::string, Project *> byPath_;
  std::map<std::string, std::vector<Call>> calls_;
  std::optional<std::vector<std::string>> files_;
};

} // namespace ecc::lsp

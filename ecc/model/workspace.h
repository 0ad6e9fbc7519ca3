#pragma once

#include "model/module.h"
#include "model/uses_graph.h"

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace ecc::model {

/// Owns the files of a run and reads each one once. When all inputs are added, threads may share it.
class Workspace {
public:
  explicit Workspace(const Settings &settings) : settings_(settings) {}

  const Settings &settings() const { return settings_; }

  /// Reads a file to be compiled. Returns null if it cannot be read. Add all inputs before following `uses`.
  const Module *addInput(const std::string &path, Diagnostics &diagnostics);
  const Module &addInput(std::unique_ptr<SourceFile> file, Diagnostics &diagnostics);
  /// The same for many files, `jobs` at a time.
  void addInputs(const std::vector<std::string> &paths, ParseDepth depth, unsigned jobs,
                 Diagnostics &diagnostics);
  /// Without repeats, in the order they were added.
  const std::vector<const Module *> &inputs() const { return inputs_; }

  /// The file that `uses "name"` means in `user`, or null if there is no such source. A file that is not an
  /// input is read for its declarations only, and its mistakes are left for its own compilation to report.
  const Module *findUsed(const Module &user, std::string_view name);
  UsesGraph &usesGraph() { return usesGraph_; }

  /// The file at a path, read in the same way if it is not known yet, or null if it cannot be read.
  const Module *load(const std::string &path);
  /// For a workspace without inputs: puts another text in a file's place, or with null has it read again when
  /// it is next needed. What was known of the old one ends.
  void replace(const std::string &path, std::unique_ptr<Module> module);
  /// The paths of all that have been read.
  std::vector<std::string> loadedPaths() const;
  /// Looks for each used file anew.
  void forgetSearches();

  /// The input at a path however it is spelled, or null.
  const Module *findInput(const std::string &path) const;
  /// An input whose path ends in `name`, or null.
  const Module *findAmongInputs(const std::string &name) const;

  /// The inputs, and the scripts in a folder.
  std::vector<const Module *> inputsAndScriptsIn(const std::string &folder);
  /// The base of a class that no `uses` line leads to: among the inputs, or in a file of its name. Or null.
  const Module *findUnusedBase(const Module &derived);

  /// The path of an existing file that `user` could mean by `name`, or nothing.
  std::string findFile(const Module &user, const std::string &name) const;

  /// The events and enums that need no `uses`.
  const Module &builtins();

private:
  const Module *loadLocked(const std::string &path);
  void noteInput(const Module &module);

  const Settings &settings_;
  /// By canonical path.
  std::map<std::string, std::unique_ptr<Module>> modules_;
  /// By the user's folder and the name.
  std::map<std::pair<std::string, std::string>, const Module *> resolved_;
  std::vector<const Module *> inputs_;
  /// By the last part of their paths.
  std::multimap<std::string, const Module *> inputsByName_;
  std::unique_ptr<Module> builtins_;
  /// For what is filled in on demand: `modules_`, `resolved_` and `builtins_`.
  mutable std::mutex mutex_;
  UsesGraph usesGraph_{*this};
};

} // namespace ecc::model

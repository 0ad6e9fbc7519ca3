#pragma once

#include "model/library_names.h"
#include "model/workspace.h"

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ecc::model {

/// A procedure with the file that declares it.
struct FoundProcedure {
  const Module *module = nullptr;
  const Procedure *procedure = nullptr;

  explicit operator bool() const { return procedure != nullptr; }
  Span span() const { return module->tokens.span(procedure->syntax->name); }
  std::string qualifiedName() const;
};

/// What one file can see of the others. A source that is missing is no error, so each answer says whether it
/// is certain.
class Surroundings {
public:
  /// Reports cycles of `uses` and of inheritance.
  Surroundings(Workspace &workspace, const Module &module, Diagnostics &diagnostics);

  const Module &module() const { return module_; }
  const Settings &settings() const { return settings_; }
  /// Every other file that `uses` and the includes lead to, nearest first.
  const std::vector<const Module *> &reachable() const { return reachable_; }
  /// Whether there is no header, and no source with errors, that could declare something unseen.
  bool seesEverything() const { return seesEverything_; }

  /// The parts of the runtime's libraries that the file needs and has no `uses` line for.
  const std::vector<LibraryName> &impliedUses() const { return impliedUses_; }
  /// The traits of those libraries that it can see.
  std::vector<std::string_view> libraryTraits() const;

  /// The files of the class and of its ancestors, nearest first, as far as their sources were found.
  const std::vector<const Module *> &lineage() const { return lineage_; }
  /// The base that the lineage ends on.
  std::string_view rootBase() const;
  /// Whether that base is known to have no procedures or properties.
  bool lineageComplete() const;

  bool isEvent(std::string_view name) const { return events_.contains(name); }
  bool isEnum(std::string_view name) const { return enums_.contains(name); }
  std::vector<std::string_view> eventNames() const;
  /// A class or a trait.
  const Module *findClass(std::string_view name) const;
  /// The index of a class in the lineage, or the lineage's size.
  std::size_t generationOf(std::string_view className) const;
  /// Searches the lineage from `generation` towards the root.
  FoundProcedure findProcedure(std::string_view name, std::size_t generation) const;
  /// What a target in this file means when no override is considered.
  FoundProcedure resolve(syntax::Target target) const;
  bool isMember(std::string_view name) const;

private:
  void collect(Workspace &workspace, Diagnostics &diagnostics);
  void collectLibraries(Workspace &workspace);
  void reachLibrary(Workspace &workspace, std::string_view file);
  void declare(const Module &module);
  void traceLineage(Workspace &workspace, Diagnostics &diagnostics);

  const Module &module_;
  const Settings &settings_;
  std::vector<const Module *> reachable_;
  std::vector<const Module *> lineage_;
  std::vector<LibraryName> impliedUses_;
  std::vector<const Module *> libraries_;
  /// A `uses` line without a source may lead to a base class that has the name of a library's.
  bool mayHideBase_ = false;
  bool seesEverything_ = true;
  std::unordered_set<std::string_view> events_;
  std::unordered_set<std::string_view> enums_;
  std::unordered_map<std::string_view, const Module *> classes_;
};

} // namespace ecc::model

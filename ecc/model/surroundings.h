#pragma once

#include "model/cpp_context.h"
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
  bool isFree() const { return procedure != nullptr && module->entityClass->isFreeProcedure(); }
  std::string qualifiedName() const;
};

/// What one file can see of the others. A source that is missing is no error, so each answer says whether it
/// is certain.
///
/// Other files are read when an answer first depends on them, so one thread at a time may use it.
class Surroundings {
public:
  /// Reports cycles of `uses` and of inheritance.
  Surroundings(Workspace &workspace, const Module &module, Diagnostics &diagnostics);

  const Module &module() const { return module_; }
  const Settings &settings() const { return settings_; }
  /// Every other file that `uses` and the includes lead to, nearest first.
  const std::vector<const Module *> &reachable() const;
  /// The file of a `uses` line, if that leads back to this one.
  const Module *usedInCircle(TokenIndex use) const;
  /// Whether there is no header, and no source with errors, that could declare something unseen.
  bool seesEverything() const;

  const CppContext &cpp() const;
  /// The headers that `cpp` has read, if it was ever asked for.
  std::vector<std::string> headersRead() const;
  /// Under --permissive on se1, a name after a wait may mean a member or a global, as it does in classic
  /// code.
  bool keepsClassicScopes() const { return keepsClassicScopes_; }

  /// The parts of the runtime's libraries that the file needs and has no `uses` line for.
  const std::vector<LibraryName> &impliedUses() const { return impliedUses_; }
  /// This file or one that it reaches, if that is no library's and declares the name outside all namespaces.
  const Module *findOwnGlobal(std::string_view name) const;
  /// The traits of those libraries that it can see.
  std::vector<std::string_view> libraryTraits() const;

  /// The files of the class and of its ancestors, nearest first, as far as their sources were found.
  const std::vector<const Module *> &lineage() const { return lineage_; }
  /// The base that the lineage ends on.
  std::string_view rootBase() const;
  /// Whether that base is known to have no procedures or properties.
  bool lineageComplete() const;

  /// The same, but with the bases that no `uses` line leads to as well. Only checks may use it, since the
  /// output must not depend on which other files are given.
  const Surroundings &widened() const;
  /// The base whose source `widened` has missed, if it was ever asked for.
  std::string_view missedBase() const;
  /// Whether a class among the inputs, or of a script beside this one, names this class as its base.
  bool isBaseOfAnother() const;

  bool isEvent(std::string_view name) const { return isDeclared(NameKind::Event, name); }
  bool isEnum(std::string_view name) const { return isDeclared(NameKind::Enum, name); }
  /// Whether the file, one of its bases or the runtime has such an event, enum or class. It reads no other
  /// file.
  bool isDeclaredNearby(NameKind kind, std::string_view name) const;
  /// As `didYouMean` among all events.
  const std::string &suggestEvent(std::string_view name) const;
  /// A class or a trait. Of several with that name, the nearest.
  const Module *findClass(std::string_view name) const;
  /// The class, trait or free procedure that a name, perhaps with qualifiers, means inside `scope`.
  const Module *lookUpClass(std::string_view written, std::string_view scope) const;
  /// The same for the name that ends at a token of this class or of another that it can see.
  const Module *lookUpClass(const Module &user, TokenIndex name) const {
    return lookUpClass(user.tokens.qualifiedName(name), user.entityClass->syntax->scope);
  }
  /// The index of a class in the lineage, or the lineage's size. The name may have qualifiers.
  std::size_t generationOf(std::string_view className) const;
  /// Searches the lineage from `generation` towards the root.
  FoundProcedure findProcedure(std::string_view name, std::size_t generation) const;
  /// The one whose name, with its qualifiers, ends at this token.
  FoundProcedure findFreeProcedure(TokenIndex name) const;
  /// What a target in this file means when no override is considered. A class's procedure hides a free one.
  FoundProcedure resolve(syntax::Target target) const;
  bool isMember(std::string_view name) const;

private:
  /// What takes reading every file that this one leads to.
  struct Distant {
    Reach reach;
    /// The sources of included headers, and libraries that need no `uses` line.
    std::vector<const Module *> withoutUses;
  };

  Distant &distant() const;
  const Module *usedBy(TokenIndex use) const;
  /// Returns the file if it was found and is new.
  const Module *addWithoutUses(Distant &distant, std::string_view file) const;
  void addLibrary(std::string_view file);
  void collectLibraries();
  void reportCircles(Diagnostics &diagnostics) const;
  void traceLineage(Diagnostics &diagnostics);
  bool isDeclared(NameKind kind, std::string_view name) const;

  const Module &module_;
  const Settings &settings_;
  Workspace &workspace_;
  bool keepsClassicScopes_;
  bool includesUnreadHeader_ = false;
  std::vector<const Module *> lineage_;
  std::vector<LibraryName> impliedUses_;
  mutable std::unique_ptr<Surroundings> widened_;
  mutable std::optional<CppContext> cpp_;
  mutable std::optional<Distant> distant_;
  mutable std::optional<std::vector<const Module *>> reachable_;
  mutable std::vector<std::string_view> eventNames_;
  mutable std::unordered_map<std::string_view, std::string> eventSuggestions_;
};

} // namespace ecc::model

#include "model/surroundings.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::model {

std::string FoundProcedure::qualifiedName() const {
  return fmt::format("{}::{}", module->entityClass->name, procedure->name);
}

Surroundings::Surroundings(Workspace &workspace, const Module &module, Diagnostics &diagnostics)
    : module_(module), settings_(workspace.settings()) {
  declare(module);
  collect(workspace, diagnostics);
  if (settings_.target == Target::Native) collectLibraries(workspace);
  declare(workspace.builtins());
  if (module.entityClass) traceLineage(workspace, diagnostics);
}

void Surroundings::collect(Workspace &workspace, Diagnostics &diagnostics) {
  // For each file, the `uses` line of this module that led to it.
  std::unordered_map<const Module *, TokenIndex> firstStep{{&module_, kNoToken}};
  const auto reach = [&](const Module *found, TokenIndex step) {
    seesEverything_ = seesEverything_ && found != nullptr && found->parsed;
    if (found == nullptr || !firstStep.emplace(found, step).second) return;
    reachable_.push_back(found);
    declare(*found);
  };

  for (std::size_t next = 0; next <= reachable_.size(); ++next) {
    const Module &user = next == 0 ? module_ : *reachable_[next - 1];
    for (const TokenIndex use : user.tree.uses) {
      const Module *found = workspace.findUsed(user, user.unquoted(use));
      if (settings_.target == Target::Native && isOfRuntime(user.unquoted(use))) {
        // The runtime's plain headers declare no event and no class of entities.
        if (found == nullptr) continue;
        if (!llvm::is_contained(libraries_, found)) libraries_.push_back(found);
      }
      if (found == nullptr && user.unquoted(use).ends_with("Entity")) mayHideBase_ = true;
      const TokenIndex step = next == 0 ? use : firstStep.at(&user);
      if (found == &module_ && step != kNoToken)
        diagnostics
            .report(Diag::UsesCycle, module_.tokens.span(step),
                    "this 'uses' leads back to its own file, so one header is read before what it needs")
            .note(user.tokens.span(use), "the circle closes here");
      reach(found, step);
    }
  }
  // A base class may come through an include in a C++ block instead. Its source is worth reading only then.
  const bool baseIsMissing = module_.entityClass && !classes_.contains(module_.entityClass->base);
  const std::size_t reachedByUses = reachable_.size();
  for (const std::string_view include : module_.cppNames.quotedIncludes) {
    // The runtime's own StdH.h declares nothing that ecc does not know.
    if (settings_.target == Target::Native && include == "StdH.h" &&
        workspace.findFile(module_, "StdH.h").empty())
      continue;
    seesEverything_ = false;
    const Module *found =
        baseIsMissing && include.ends_with(".h") && !module_.entityClass->base.ends_with("Entity")
            ? workspace.findUsed(module_, include.substr(0, include.size() - 2))
            : nullptr;
    reach(found, kNoToken);
  }
  for (std::size_t next = reachedByUses; next < reachable_.size(); ++next) {
    const Module &user = *reachable_[next];
    for (const TokenIndex use : user.tree.uses) reach(workspace.findUsed(user, user.unquoted(use)), kNoToken);
  }
}

void Surroundings::collectLibraries(Workspace &workspace) {
  // A name of the user's own comes first, and a header that ecc cannot read may declare any but a base class.
  for (const LibraryName &entry : mentionedLibraryNames(module_)) {
    const bool isBase = module_.entityClass && module_.entityClass->base == entry.name;
    const bool isDeclared = classes_.contains(entry.name) || module_.cppNames.declared.contains(entry.name) ||
                            llvm::any_of(classes_, [&](const auto &known) {
                              return !llvm::is_contained(libraries_, known.second) &&
                                     known.second->entityClass->memberNames.contains(entry.name);
                            });
    const bool isPlainWord =
        entry.name == "Collider" &&
        !(module_.entityClass &&
          llvm::any_of(module_.entityClass->syntax->traits,
                       [&](const syntax::TraitUse &use) { return module_.tokens.is(use.name, entry.name); }));
    if (isDeclared || isPlainWord || (isBase ? mayHideBase_ : !seesEverything_)) continue;
    const auto same =
        llvm::find_if(impliedUses_, [&](const LibraryName &use) { return use.file == entry.file; });
    if (same == impliedUses_.end())
      impliedUses_.push_back(entry);
    else
      same->inHeader = same->inHeader || entry.inHeader;
  }
  for (const LibraryName &use : impliedUses_) reachLibrary(workspace, use.file);
  // The files that this one uses may lean on a library in the same way.
  for (const Module *user : std::vector(reachable_)) {
    if (!user->entityClass || mayHideBase_) continue;
    std::vector<std::string_view> names{user->entityClass->base};
    for (const syntax::TraitUse &use : user->entityClass->syntax->traits)
      names.push_back(user->tokens.text(use.name));
    for (const std::string_view name : names)
      if (!classes_.contains(name) && !libraryFileOfClass(name).empty())
        reachLibrary(workspace, libraryFileOfClass(name));
  }
}

void Surroundings::reachLibrary(Workspace &workspace, std::string_view file) {
  const Module *found = workspace.findUsed(module_, file);
  if (found == nullptr || found == &module_ || llvm::is_contained(reachable_, found)) return;
  reachable_.push_back(found);
  libraries_.push_back(found);
  declare(*found);
  for (const TokenIndex use : found->tree.uses) reachLibrary(workspace, found->unquoted(use));
}

std::vector<std::string_view> Surroundings::libraryTraits() const {
  std::vector<std::string_view> names;
  for (const Module *library : libraries_)
    if (library->entityClass && library->entityClass->isTrait()) names.push_back(library->entityClass->name);
  return names;
}

void Surroundings::declare(const Module &module) {
  for (const Event &event : module.events) events_.insert(event.name);
  for (const syntax::Enum &enumeration : module.tree.enums)
    enums_.insert(module.tokens.text(enumeration.name));
  if (module.entityClass) classes_.emplace(module.entityClass->name, &module);
}

void Surroundings::traceLineage(Workspace &workspace, Diagnostics &diagnostics) {
  const auto baseOf = [&](const Module &derived) -> const Module * {
    const auto known = classes_.find(derived.entityClass->base);
    if (known == classes_.end()) return nullptr;
    const Module *base = workspace.withMembers(known->second);
    if (base->entityClass) return known->second = base;
    seesEverything_ = false;
    classes_.erase(known);
    return nullptr;
  };
  std::unordered_set<const Module *> seen;
  const Module *next = &module_;
  for (; next != nullptr && seen.insert(next).second; next = baseOf(*next)) lineage_.push_back(next);
  if (next == nullptr) return;
  const Module &last = *lineage_.back();
  diagnostics
      .report(Diag::InheritanceCycle, module_.tokens.span(module_.entityClass->syntax->base),
              "'{}' inherits from itself", next->entityClass->name)
      .note(last.tokens.span(last.entityClass->syntax->base), "the circle closes here");
}

std::string_view Surroundings::rootBase() const {
  return lineage_.empty() ? "" : lineage_.back()->entityClass->base;
}

bool Surroundings::lineageComplete() const {
  return rootBase() == "CEntity" || rootBase() == "CLiveEntity" || rootBase() == "CRationalEntity";
}

std::vector<std::string_view> Surroundings::eventNames() const {
  std::vector<std::string_view> names(events_.begin(), events_.end());
  llvm::sort(names);
  return names;
}

const Module *Surroundings::findClass(std::string_view name) const {
  const auto found = classes_.find(name);
  return found == classes_.end() ? nullptr : found->second;
}

std::size_t Surroundings::generationOf(std::string_view className) const {
  return llvm::find(lineage_, findClass(className)) - lineage_.begin();
}

FoundProcedure Surroundings::findProcedure(std::string_view name, std::size_t generation) const {
  for (; generation < lineage_.size(); ++generation)
    if (const Procedure *found = lineage_[generation]->entityClass->findProcedure(name))
      return {lineage_[generation], found};
  return {};
}

FoundProcedure Surroundings::resolve(syntax::Target target) const {
  return findProcedure(module_.tokens.text(target.name),
                       target.qualified() ? generationOf(module_.tokens.text(target.className)) : 0);
}

bool Surroundings::isMember(std::string_view name) const {
  return llvm::any_of(lineage_,
                      [&](const Module *module) { return module->entityClass->memberNames.contains(name); });
}

} // namespace ecc::model

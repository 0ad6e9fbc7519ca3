#include "model/surroundings.h"

#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::model {
namespace {

bool declares(const Module &module, NameKind kind, std::string_view name) {
  if (kind == NameKind::Class) return module.file->findClass(name) != nullptr;
  return kind == NameKind::Event ? module.file->eventNames.contains(name)
                                 : module.file->enumNames.contains(name);
}

bool isFileOfClass(const Module &module, std::string_view name) {
  return module.entityClass && module.entityClass->name == name;
}

} // namespace

std::string FoundProcedure::qualifiedName() const {
  if (isFree()) return module->entityClass->qualifiedName;
  return fmt::format("{}::{}", module->entityClass->qualifiedName, procedure->name);
}

Surroundings::Surroundings(Workspace &workspace, const Module &module, Diagnostics &diagnostics)
    : module_(module), settings_(workspace.settings()), workspace_(workspace),
      keepsClassicScopes_(settings_.target == Target::Se1 && diagnostics.policy().permissive()) {
  includesUnreadHeader_ = llvm::any_of(module.cppNames.quotedIncludes, [&](std::string_view include) {
    // The runtime's own StdH.h declares nothing that ecc does not know.
    return settings_.target != Target::Native || include != "StdH.h" ||
           !workspace.findFile(module, "StdH.h").empty();
  });
  if (settings_.target == Target::Se1 && diagnostics.enabled(Diag::UsesCycle)) reportCircles(diagnostics);
  if (settings_.target == Target::Native) collectLibraries();
  if (module.entityClass) traceLineage(diagnostics);
}

const CppContext &Surroundings::cpp() const {
  if (!cpp_) cpp_ = readCppContext(module_, settings_, /*readsHeaders=*/!keepsClassicScopes_);
  return *cpp_;
}

std::vector<std::string> Surroundings::headersRead() const {
  std::vector<std::string> paths;
  if (cpp_)
    for (const auto &header : cpp_->headers) paths.push_back(header->path());
  return paths;
}

const Module *Surroundings::usedBy(TokenIndex use) const {
  return workspace_.findUsed(module_, module_.unquoted(use));
}

const Module *Surroundings::usedInCircle(TokenIndex use) const {
  UsesGraph &graph = workspace_.usesGraph();
  const Module *found = usedBy(use);
  return found != nullptr && graph.contains(graph.reachOf(*found), *module_.file) ? found : nullptr;
}

void Surroundings::reportCircles(Diagnostics &diagnostics) const {
  UsesGraph &graph = workspace_.usesGraph();
  for (const TokenIndex use : module_.tree.uses) {
    if (usedInCircle(use) == nullptr) continue;
    const UsesGraph::Use closing = graph.useClosingCircle(*module_.file);
    diagnostics
        .report(Diag::UsesCycle, module_.tokens.span(use),
                "this 'uses' leads back to its own file, so one header is read before what it needs")
        .note(closing.user->tokens.span(closing.token), "the circle closes here");
  }
}

Surroundings::Distant &Surroundings::distant() const {
  if (distant_) return *distant_;
  Distant &result = distant_.emplace();
  UsesGraph &graph = workspace_.usesGraph();
  for (const TokenIndex use : module_.tree.uses) {
    const Module *found = usedBy(use);
    noteUse(result.reach, module_.unquoted(use), found, settings_);
    if (found != nullptr) result.reach.add(graph.reachOf(*found));
  }
  // A base class may come through an include in a C++ block instead. Its source is worth reading only then.
  if (!module_.entityClass || module_.entityClass->base.ends_with("Entity") ||
      !graph.filesWith(result.reach, NameKind::Class, module_.entityClass->base, 1).empty())
    return result;
  for (const std::string_view include : module_.cppNames.quotedIncludes)
    if (include.ends_with(".h")) addWithoutUses(result, include.substr(0, include.size() - 2));
  return result;
}

const Module *Surroundings::addWithoutUses(Distant &distant, std::string_view file) const {
  UsesGraph &graph = workspace_.usesGraph();
  const Module *found = workspace_.findUsed(module_, file);
  if (found == nullptr || found == module_.file || graph.contains(distant.reach, *found)) return nullptr;
  distant.withoutUses.push_back(found);
  const Reach &more = graph.reachOf(*found);
  distant.reach.files |= more.files;
  for (const Module *library : more.libraries)
    if (!llvm::is_contained(distant.reach.libraries, library)) distant.reach.libraries.push_back(library);
  reachable_.reset();
  return found;
}

const std::vector<const Module *> &Surroundings::reachable() const {
  const std::vector<const Module *> &withoutUses = distant().withoutUses;
  if (reachable_) return *reachable_;
  std::vector<const Module *> &files = reachable_.emplace();
  std::unordered_set<const Module *> seen{nullptr, module_.file};
  for (const TokenIndex use : module_.tree.uses)
    if (const Module *found = usedBy(use); seen.insert(found).second) files.push_back(found);
  workspace_.usesGraph().appendReachable(files, 0, *module_.file);
  for (const Module *other : withoutUses) {
    files.push_back(other);
    workspace_.usesGraph().appendReachable(files, files.size() - 1, *module_.file);
  }
  return files;
}

bool Surroundings::seesEverything() const { return !includesUnreadHeader_ && !distant().reach.hasGaps; }

void Surroundings::collectLibraries() {
  UsesGraph &graph = workspace_.usesGraph();
  const Reach &reach = distant().reach;
  const auto isTaken = [&](std::string_view name) { return findOwnGlobal(name) != nullptr; };
  // A name of the user's own comes first, and a header that ecc cannot read may declare any but a base class.
  for (const LibraryName &entry : mentionedLibraryNames(module_)) {
    const bool isBase = module_.entityClass && module_.entityClass->base == entry.name;
    const bool isSomeMember =
        llvm::any_of(module_.parts(),
                     [&](const Module *part) {
                       return part->entityClass && part->entityClass->memberNames.contains(entry.name);
                     }) ||
        llvm::any_of(graph.filesWith(reach, NameKind::LibraryMember, entry.name, reach.libraries.size() + 1),
                     [&](const Module *owner) { return !llvm::is_contained(reach.libraries, owner); });
    const bool isDeclared = findClass(entry.name) != nullptr || isSomeMember || isTaken(entry.name) ||
                            llvm::any_of(typesOfLibraryFile(entry.file), isTaken);
    const bool isPlainWord =
        entry.name == "Collider" &&
        !(module_.entityClass &&
          llvm::any_of(module_.entityClass->syntax->traits,
                       [&](const syntax::TraitUse &use) { return module_.tokens.is(use.name, entry.name); }));
    if (isDeclared || isPlainWord || (isBase ? reach.mayHideBase : !seesEverything())) continue;
    const auto same =
        llvm::find_if(impliedUses_, [&](const LibraryName &use) { return use.file == entry.file; });
    if (same == impliedUses_.end())
      impliedUses_.push_back(entry);
    else
      same->inHeader = same->inHeader || entry.inHeader;
  }
  for (const LibraryName &use : impliedUses_) addLibrary(use.file);
  if (reach.mayHideBase) return;
  // The files that this one uses may lean on a library in the same way.
  for (const LibraryName &entry : libraryNames())
    if (!libraryFileOfClass(entry.name).empty() && findClass(entry.name) == nullptr &&
        !graph.filesWith(reach, NameKind::LibraryClass, entry.name, 1).empty())
      addLibrary(entry.file);
}

const Module *Surroundings::findOwnGlobal(std::string_view name) const {
  const auto declaresIt = [&](const Module *file) {
    const auto isIt = [&](const auto &entry) {
      return entry.scope.empty() && file->tokens.is(entry.name, name);
    };
    const auto isInNamespace = [&](const DescribedType &type) {
      return file->tokens.is(type.name, name) && type.qualifiedName != name;
    };
    // Of another file's C++, only the definition of a type is likely to be in its header.
    const bool isInSight = file == module_.file || file->cppNames.types.contains(name);
    return (llvm::any_of(file->tree.classes, isIt) || llvm::any_of(file->tree.events, isIt) ||
            llvm::any_of(file->tree.enums, isIt) ||
            (isInSight && file->cppNames.declared.contains(name) &&
             llvm::none_of(file->types, isInNamespace))) &&
           !isLibraryScript(*file);
  };
  if (declaresIt(module_.file)) return module_.file;
  const auto found = llvm::find_if(reachable(), declaresIt);
  return found == reachable().end() ? nullptr : *found;
}

void Surroundings::addLibrary(std::string_view file) {
  if (const Module *added = addWithoutUses(distant(), file)) distant().reach.libraries.push_back(added);
}

std::vector<std::string_view> Surroundings::libraryTraits() const {
  std::vector<std::string_view> names;
  for (const Module *library : distant().reach.libraries)
    for (const Module *part : library->parts())
      if (part->entityClass && part->entityClass->isTrait()) names.push_back(part->entityClass->name);
  llvm::sort(names);
  return names;
}

void Surroundings::traceLineage(Diagnostics &diagnostics) {
  lineage_.push_back(&module_);
  for (bool isCircle = false; !isCircle;) {
    const std::string_view name = lineage_.back()->entityClass->base;
    const Module *base = lineage_.size() == 1 ? findBaseInOwnUses(workspace_, module_) : nullptr;
    const Class &derived = *lineage_.back()->entityClass;
    if (base == nullptr && module_.entityClass->isNamed(derived.writtenBase, derived.syntax->scope))
      base = &module_;
    if (base == nullptr && !isEngineClass(name, settings_))
      base = lookUpClass(derived.writtenBase, derived.syntax->scope);
    // A namesake in another namespace is not it.
    if (base == nullptr ||
        (base == lineage_.back() && !derived.isNamed(derived.writtenBase, derived.syntax->scope)))
      return;
    lineage_.push_back(base);
    isCircle = base == &module_ || workspace_.usesGraph().appendBases(lineage_);
  }
  const Module &repeated = *lineage_.back();
  lineage_.pop_back();
  const Module &last = *lineage_.back();
  diagnostics
      .report(Diag::InheritanceCycle, module_.tokens.span(module_.entityClass->syntax->placeOfBase()),
              "'{}' inherits from itself", repeated.entityClass->name)
      .note(last.tokens.span(last.entityClass->syntax->placeOfBase()), "the circle closes here");
}

std::string_view Surroundings::rootBase() const {
  return lineage_.empty() ? "" : std::string_view(lineage_.back()->entityClass->writtenBase);
}

bool Surroundings::lineageComplete() const {
  return (rootBase() == "CEntity" || rootBase() == "CLiveEntity" || rootBase() == "CRationalEntity") &&
         (!settings_.readsBrokenFiles || llvm::all_of(lineage_, std::mem_fn(&Module::parsed)));
}

const Surroundings &Surroundings::widened() const {
  if (lineageComplete() || lineage_.empty() || module_.entityClass->isTrait()) return *this;
  if (widened_) return *widened_;
  Diagnostics ignored;
  widened_ = std::make_unique<Surroundings>(workspace_, module_, ignored);
  std::vector<const Module *> &lineage = widened_->lineage_;
  while (!widened_->lineageComplete()) {
    const Module *base = findBaseInOwnUses(workspace_, *lineage.back());
    if (base == nullptr) base = workspace_.findUnusedBase(*lineage.back());
    if (base == nullptr || llvm::is_contained(lineage, base)) break;
    lineage.push_back(base);
  }
  return *widened_;
}

std::string_view Surroundings::missedBase() const {
  return widened_ && !widened_->lineageComplete() ? widened_->rootBase() : "";
}

bool Surroundings::isBaseOfAnother() const {
  const auto derives = [&](const Module *part) {
    return part != &module_ && part->entityClass &&
           module_.entityClass->isNamed(part->entityClass->writtenBase, part->entityClass->syntax->scope);
  };
  return llvm::any_of(module_.parts(), derives) ||
         llvm::any_of(workspace_.inputsAndScriptsIn(parentPath(module_.path())),
                      [&](const Module *file) { return llvm::any_of(file->parts(), derives); });
}

bool Surroundings::isDeclaredNearby(NameKind kind, std::string_view name) const {
  return declares(module_, kind, name) || declares(workspace_.builtins(), kind, name) ||
         llvm::any_of(lineage_, [&](const Module *module) { return declares(*module, kind, name); });
}

bool Surroundings::isDeclared(NameKind kind, std::string_view name) const {
  return isDeclaredNearby(kind, name) ||
         !workspace_.usesGraph().filesWith(distant().reach, kind, name, 1).empty();
}

const std::string &Surroundings::suggestEvent(std::string_view name) const {
  if (eventNames_.empty()) {
    for (const Module *module : reachable()) llvm::append_range(eventNames_, module->eventNames);
    llvm::append_range(eventNames_, module_.file->eventNames);
    llvm::append_range(eventNames_, workspace_.builtins().eventNames);
    llvm::sort(eventNames_);
  }
  const auto [entry, isNew] = eventSuggestions_.try_emplace(name);
  if (isNew) entry->second = didYouMean(name, eventNames_);
  return entry->second;
}

const Module *Surroundings::findClass(std::string_view name) const {
  if (isFileOfClass(module_, name)) return &module_;
  if (const Module *part = module_.findClass(name)) return part;
  const std::vector<const Module *> files =
      workspace_.usesGraph().filesWith(distant().reach, NameKind::Class, name, 2);
  if (files.size() < 2) return files.empty() ? nullptr : files.front()->findClass(name);
  return (*llvm::find_if(reachable(),
                         [&](const Module *module) { return module->findClass(name) != nullptr; }))
      ->findClass(name);
}

const Module *Surroundings::lookUpClass(std::string_view written, std::string_view scope) const {
  const std::string_view name = written.substr(written.rfind(':') + 1);
  std::vector<const Module *> files =
      workspace_.usesGraph().filesWith(distant().reach, NameKind::Class, name, SIZE_MAX);
  files.push_back(module_.file);
  // Of equals, the nearest. It also stands for one whose qualifiers are aliases.
  const Module *best = findClass(name);
  const auto rankOf = [&](const Module *part) {
    return part->entityClass ? syntax::rankOf(part->entityClass->qualifiedName, written, scope) : 0;
  };
  for (const Module *file : best == nullptr ? std::span<const Module *>() : files)
    for (const Module *part : file->parts())
      if (part->entityClass && part->entityClass->name == name && rankOf(part) > rankOf(best)) best = part;
  return best;
}

std::size_t Surroundings::generationOf(std::string_view className) const {
  auto found = llvm::find_if(lineage_, [&](const Module *module) {
    return syntax::rankOf(module->entityClass->qualifiedName, className, "") > 0;
  });
  // The qualifiers may be aliases.
  const std::string_view name = className.substr(className.rfind(':') + 1);
  if (found == lineage_.end())
    found = llvm::find_if(lineage_, [&](const Module *module) { return isFileOfClass(*module, name); });
  return found - lineage_.begin();
}

FoundProcedure Surroundings::findProcedure(std::string_view name, std::size_t generation) const {
  for (; generation < lineage_.size(); ++generation)
    if (const Procedure *found = lineage_[generation]->entityClass->findProcedure(name))
      return {lineage_[generation], found};
  return {};
}

FoundProcedure Surroundings::findFreeProcedure(TokenIndex name) const {
  if (settings_.target != Target::Native) return {};
  const Module *holder = lookUpClass(module_, name);
  if (holder == nullptr || !holder->entityClass->isFreeProcedure() ||
      syntax::rankOf(holder->entityClass->qualifiedName, module_.tokens.qualifiedName(name),
                     module_.entityClass->syntax->scope) == 0)
    return {};
  return {holder, &holder->entityClass->procedures.front()};
}

FoundProcedure Surroundings::resolve(syntax::Target target) const {
  const FoundProcedure own =
      findProcedure(module_.tokens.text(target.name),
                    target.qualified() ? generationOf(module_.tokens.qualifiedName(target.className)) : 0);
  return own ? own : findFreeProcedure(target.name);
}

bool Surroundings::isMember(std::string_view name) const {
  return llvm::any_of(lineage_,
                      [&](const Module *module) { return module->entityClass->memberNames.contains(name); });
}

} // namespace ecc::model

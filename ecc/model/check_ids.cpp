#include "model/checks.h"
#include "source/paths.h"

namespace ecc::model {
namespace {

Span placeOf(const Module &part) {
  return part.tokens.span(part.hasWrittenId ? part.tree.id : part.entityClass->syntax->name);
}

void reportSharedFileId(const Module &module, const Module &earlier, Diagnostics &diagnostics) {
  const std::string problem =
      module.hasWrittenId
          ? fmt::format("class id {} is already used by {}", module.id, fileName(earlier.path()))
      : module.entityClass->qualifiedName == earlier.entityClass->qualifiedName
          ? fmt::format("there is already a '{}' in {}", earlier.entityClass->qualifiedName,
                        fileName(earlier.path()))
          : fmt::format("this name gives the same class id as '{}'; rename one of them",
                        earlier.entityClass->qualifiedName);
  diagnostics.report(Diag::DuplicateFileId, placeOf(module), "{}", problem)
      .note(placeOf(earlier), "it is used here");
}

/// Unrelated classes may share an id on se1, but a class and its base may not.
void reportBaseFileId(const Module &module, const Module &base, Diagnostics &diagnostics) {
  if (diagnostics.enabled(Diag::DuplicateFileId)) return reportSharedFileId(module, base, diagnostics);
  diagnostics
      .report(Diag::BaseFileId, placeOf(module),
              "class id {} is also that of the base '{}', so the engine confuses their states", module.id,
              base.entityClass->name)
      .note(placeOf(base), "it is used here");
}

TokenIndex idTokenOf(const Property &property) { return property.syntax.begin(); }
TokenIndex idTokenOf(const Component &component) { return component.syntax->begin(); }

template <class Entry>
void checkAgainstAncestors(const Surroundings &surroundings, std::vector<Entry> Class::*entries,
                           std::string_view what, Diagnostics &diagnostics) {
  const Module &module = surroundings.module();
  std::unordered_map<std::uint32_t, const Entry *> own;
  for (const Entry &entry : *module.entityClass.*entries) own.emplace(entry.id, &entry);
  if (own.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax_element(*module.entityClass.*entries, {}, &Entry::id);
  for (const Module *ancestor : std::span(surroundings.lineage()).subspan(1)) {
    for (const Entry &inherited : *ancestor->entityClass.*entries) {
      if (inherited.id < lowest->id || inherited.id > highest->id) continue;
      const auto clash = own.find(inherited.id);
      if (clash == own.end()) continue;
      const TokenIndex token = idTokenOf(*clash->second);
      diagnostics
          .report(Diag::DuplicateId, module.tokens.span(token),
                  "{0} id {1} of class id {2} equals {0} id {3} of the base class '{4}' (class id {5})", what,
                  clash->first - (module.id << 8), module.id, inherited.id - (ancestor->id << 8),
                  ancestor->entityClass->name, ancestor->id)
          .note(ancestor->tokens.span(idTokenOf(inherited)), fmt::format("'{}' has that id", inherited.name));
    }
  }
}

} // namespace

void checkInheritedIds(const Surroundings &surroundings, Diagnostics &diagnostics) {
  const Module &module = surroundings.module();
  for (const Module *ancestor : std::span(surroundings.lineage()).subspan(1))
    if (ancestor->id == module.id) reportBaseFileId(module, *ancestor, diagnostics);
  checkAgainstAncestors(surroundings, &Class::properties, "property", diagnostics);
  checkAgainstAncestors(surroundings, &Class::components, "component", diagnostics);
}

void checkCollisions(std::span<const Module *const> modules, Diagnostics &diagnostics) {
  std::unordered_map<std::uint32_t, const Module *> classIds;
  std::unordered_map<std::uint32_t, std::pair<const Module *, const Event *>> codes;
  for (const Module *module : modules) {
    for (const Module *part : module->parts())
      if (part->entityClass && !classIds.emplace(part->id, part).second)
        reportSharedFileId(*part, *classIds.at(part->id), diagnostics);
    for (const Event &event : module->events) {
      const auto [owner, earlier] = codes.try_emplace(event.code, module, &event).first->second;
      // One name in two files is one event in two editions, such as the engine's own copy of the built-ins.
      if (earlier->qualifiedName() == event.qualifiedName()) continue;
      diagnostics
          .report(Diag::EventCodeCollision, module->tokens.span(event.nameToken),
                  "event '{}' has the same code as '{}' (0x{:08x}), because {}", event.name, earlier->name,
                  event.code,
                  module->tree.id == kNoToken ? "of their names; rename one of them"
                                              : fmt::format("both files have id {}", event.code >> 16))
          .note(owner->tokens.span(earlier->nameToken), "a handler of either takes both");
      break;
    }
  }
}

} // namespace ecc::model

#include "saves/identities.h"

#include <es/detail/numbered_names.h>
#include <es/error.h>
#include <es/shared/value_text.h>
#include <es/vocabulary/string.h>

namespace es::detail {
namespace {

using Kind = Annotation::Kind;

std::span<const Annotation> annotations_of(const Module *module) {
  return module == nullptr ? std::span<const Annotation>() : module->annotations;
}

bool is_annotated(const Module *module, Kind kind, std::string_view name) {
  return std::ranges::any_of(annotations_of(module), [&](const Annotation &entry) {
    return entry.kind == kind && entry.name == name;
  });
}

/// The name itself if nothing was renamed from it.
std::string_view present_name(std::span<const Annotation> annotations, Kind kind, std::string_view name) {
  for (const Annotation &entry : annotations)
    if (entry.kind == kind && entry.former_name == name) return entry.name;
  return name;
}

std::string_view present_name(const Registry &registry, Kind kind, std::string_view name) {
  std::string_view found = name;
  for (const Module *module : registry.modules()) {
    const std::string_view claimant = present_name(module->annotations, kind, name);
    if (claimant == name) continue;
    if (found != name)
      throw Error(formatted("both %s and %s say that they were %s", std::string(std::min(found, claimant)),
                            std::string(std::max(found, claimant)), std::string(name)));
    found = claimant;
  }
  return found;
}

} // namespace

const EntityClass *find_saved_class(const Registry &registry, std::string_view name) {
  const EntityClass *type = registry.find_class(name);
  return type != nullptr ? type : registry.find_class(present_name(registry, Kind::ClassWas, name));
}

const EventType *find_saved_event(const Registry &registry, std::string_view name) {
  const EventType *type = registry.find_event(name);
  return type != nullptr ? type : registry.find_event(present_name(registry, Kind::EventWas, name));
}

const TraitType *find_saved_trait(const Registry &registry, std::string_view name) {
  const TraitType *type = registry.find_trait(name);
  return type != nullptr ? type : registry.find_trait(present_name(registry, Kind::ClassWas, name));
}

const Property *find_saved_property(const Module *owner, std::string_view name) {
  if (owner == nullptr) return nullptr;
  name = present_name(owner->annotations, Kind::PropertyWas, name);
  for (const Property &property :
       owner->trait != nullptr ? owner->trait->properties : owner->entity_class->properties)
    if (property.name == name) return &property;
  return nullptr;
}

std::pair<const Property *, std::size_t> find_saved_element(const Module *owner, std::string_view name) {
  for (const Annotation &entry : annotations_of(owner)) {
    const Property *array =
        entry.kind == Kind::PropertyWas ? find_saved_property(owner, entry.name) : nullptr;
    if (array == nullptr || array->transient || array->value_type->kind != ValueType::Kind::Array) continue;
    if (const auto index = element_named(entry.former_name, name, array->value_type->element_count()))
      return {array, *index};
  }
  return {};
}

std::vector<std::string> former_names(const Module *module, Annotation::Kind kind, std::string_view name) {
  std::vector<std::string> names;
  for (const Annotation &entry : annotations_of(module))
    if (entry.kind == kind && entry.name == name) names.emplace_back(entry.former_name);
  return names;
}

const char *overridden_name(const Procedure &procedure) {
  for (const EntityClass *base = procedure.owner->base; base != nullptr && procedure.slot > 0;
       base = base->base)
    for (const Procedure *other : base->detail.procedures)
      if (other->slot == procedure.slot) return other->name;
  return "";
}

bool is_restartable(const Procedure &procedure) {
  return is_annotated(procedure.owner->module, Kind::RestartableProcedure, procedure.name);
}

std::vector<std::string> words_of(std::string_view list) {
  std::vector<std::string> words;
  while (!list.empty()) words.emplace_back(take_word(list));
  return words;
}

Outline outline_of(const Procedure &procedure) {
  const ProcedureIdentity &identity = procedure.identity;
  Outline outline{{identity.statements.begin(), identity.statements.end()}, {}};
  for (const StateIdentity &state : identity.states)
    outline.states.push_back({state.kind, state.after, state.enterable, state.place, state.callee,
                              words_of(state.events), state.nesting, state.label,
                              words_of(state.former_names)});
  if (outline.states.empty()) outline.states.emplace_back();
  return outline;
}

} // namespace es::detail

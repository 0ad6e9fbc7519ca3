// Looking things up by the names that a save has for them, and reading the program's tables of identities.
#pragma once

#include "world/registry.h"
#include <es/detail/outline.h>

#include <es/detail/state_stack.h>

namespace es::detail {

/// By the present name, or else by one that `[[was]]` declares. Null if there is none. Throws if two claim
/// it.
const EntityClass *find_saved_class(const Registry &registry, std::string_view name);
const EventType *find_saved_event(const Registry &registry, std::string_view name);
const TraitType *find_saved_trait(const Registry &registry, std::string_view name);
/// This looks at the class or the trait alone. A module is null for the runtime's own classes.
const Property *find_saved_property(const Module *owner, std::string_view name);

/// The array that numbered properties have become, and the index of this one. The array is null if there is
/// none.
std::pair<const Property *, std::size_t> find_saved_element(const Module *owner, std::string_view name);

std::vector<std::string> former_names(const Module *module, Annotation::Kind kind, std::string_view name);
/// That of the nearest base's procedure whose place it takes, or nothing.
const char *overridden_name(const Procedure &procedure);
bool is_restartable(const Procedure &procedure);

/// Takes apart a list that a table has joined with spaces.
std::vector<std::string> words_of(std::string_view list);
Outline outline_of(const Procedure &procedure);

} // namespace es::detail

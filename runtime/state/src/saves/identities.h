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
/// These look at the class or the trait alone. A module is null for the runtime's own classes.
const Property *find_saved_property(const Module *owner, std::string_view name);
const Procedure *find_saved_procedure(const EntityClass &owner, std::string_view name);

/// The array that numbered properties have become, and the index of this one. The array is null if there is
/// none.
std::pair<const Property *, std::size_t> find_saved_element(const Module *owner, std::string_view name);

bool is_restartable(const Procedure &procedure);

Outline outline_of(const Procedure &procedure);

} // namespace es::detail

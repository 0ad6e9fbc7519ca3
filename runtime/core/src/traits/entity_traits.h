// What an entity's life cycle does to its traits. All of it is for a caller that has entered the world.
#pragma once

#include "entities/entity_access.h"

#include <es/traits.h>

namespace es::detail {

/// Gives the entity this one trait, with its defaults, unless it has it. No hook runs.
CTrait &attach_trait(CEntity &entity, const TraitType &type);
/// Destroys all but the first `kept`.
void drop_traits(CEntity &entity, std::size_t kept);
void reset_traits(CEntity &entity);
/// Must follow a change in whether the entity is initialised or destroyed.
void refresh_traits(const CEntity &entity);
/// Refreshes them and calls each `OnSpawn`. Returns false if one of those destroyed the entity.
bool spawn_traits(CEntity &entity);
void tell_traits_restored(CEntity &entity, Restoration how);

/// Returns whether a handler took the event, or destroyed the entity.
bool offer_to_traits(CEntity &entity, const CEntityEvent &event);
/// Calls the virtual `HandleEvent`, such that the base's does not offer the event to the traits.
void handle_past_traits(CEntity &entity, const CEntityEvent &event);
/// For the base's `HandleEvent`.
bool offer_unless_past_traits(CEntity &entity, const CEntityEvent &event);

/// Calls the trait's `Write_t`, which it must have.
void write_own_data(const AttachedTrait &attached, CTStream &stream);
/// Calls the trait's `Read_t`. Returns whether all of the bytes were read.
bool read_own_data(CEntity &entity, const TraitType &type, std::string_view bytes);

} // namespace es::detail

// Traits, inputs and outputs, for hosts and tools that know them only by their tables.
#pragma once

#include <es/error.h>
#include <es/script.h>

#include <vector>

namespace es {

/// What an entity of the class starts with: those of its bases first, and each after those that it requires.
std::vector<const TraitType *> traits_of(const EntityClass &type);
/// In the order in which their handlers see an event.
std::vector<const TraitType *> traits_of(const CEntity &entity);

/// Appends `type` to a list of traits, after those that it requires. What the list has is not added again.
void include_trait(std::vector<const TraitType *> &traits, const TraitType &type);

/// `CEntity::AddTrait`, for a trait that is chosen at run time.
CTrait &add_trait(CEntity &entity, const TraitType &type);

/// Those of the class, then of each base, then of each of `traits`. An input of a class hides a base's of the
/// same name, which is left out.
std::vector<const Input *> inputs_of(const EntityClass &type, std::span<const TraitType *const> traits);
std::vector<const Output *> outputs_of(const EntityClass &type, std::span<const TraitType *const> traits);

/// Runs the input now, unless the entity is destroyed. Throws `es::Error` if the entity lacks it.
void fire_input(CEntity &entity, const Input &input, CEntity *activator = nullptr, CEntity *caller = nullptr);

} // namespace es

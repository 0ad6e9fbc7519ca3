// Named entities and definitions, for scripts and hosts. Link ecc::level; docs/levels.md has the formats.
#pragma once

#include <es/level/MapEntity.h>

#include <vector>

namespace es::level {

/// A new entity with a definition's class, traits and values. Like `CreateEntity`, this does not initialise
/// it. It is an error if the world's dictionary has no such definition.
CEntity *create(CWorld &world, const CTString &definition, const CPlacement3D &placement = {});
/// The same, and `Initialize()`. Null if the entity has destroyed itself at once.
CEntity *spawn(CWorld &world, const CTString &definition, const CPlacement3D &placement = {});

/// Those with the target name, whatever its case, by rising id.
std::vector<CEntity *> find_all(CWorld &world, const CTString &name);
/// The first of them, or null.
CEntityPointer find(CWorld &world, const CTString &name);

/// Both are empty for an entity without one.
CTString name_of(const CEntity &entity);
CTString definition_of(const CEntity &entity);
/// Lets links reach an entity that no level has made.
void set_name(CEntity &entity, const CTString &name);

} // namespace es::level

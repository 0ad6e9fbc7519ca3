// For a library that makes one world follow another, also back in time.
#pragma once

#include <es/reflection.h>

#include <map>
#include <string>

namespace es::detail {

/// By name, whether each system of a world is running or suspended. A save does not tell this of one that
/// writes nothing.
using SystemRoll = std::map<std::string, bool, std::less<>>;

SystemRoll system_roll(const CWorld &world);
/// After a load, resumes and suspends systems as the roll says. One that it lacks is suspended if
/// `use_system` added it.
void follow_system_roll(CWorld &world, const SystemRoll &roll);

/// Takes a trait from an entity, unless its class includes that or another of its traits requires it.
void remove_trait(CEntity &entity, const TraitType &type);

} // namespace es::detail

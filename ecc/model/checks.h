#pragma once

#include "model/surroundings.h"

#include <span>

namespace ecc::model {

/// Checks a class against its ancestors: overrides, `Main`, and the members that features need.
void checkInheritance(const Surroundings &surroundings, Diagnostics &diagnostics);

/// Checks which parts a class or a trait has, and the traits that it names.
void checkTraits(const Surroundings &surroundings, Diagnostics &diagnostics);

/// Reports a target that names no procedure, if that is certain. Returns what it names, if that is known.
FoundProcedure checkTarget(const Surroundings &surroundings, syntax::Target target, Diagnostics &diagnostics);

/// Reports a name that is certainly no event and is close to one.
void checkEventName(const Surroundings &surroundings, TokenIndex name, Diagnostics &diagnostics);

/// Checks the ids of a class against those of its ancestors.
void checkInheritedIds(const Surroundings &surroundings, Diagnostics &diagnostics);

/// Checks file ids, event codes and class names over files that go into one program. Each file is compared
/// with those before it.
void checkCollisions(std::span<const Module *const> modules, Diagnostics &diagnostics);

/// Checks the names that the inputs give to `IsOfClass` and `IsDerivedFromClass`, against the classes of the
/// inputs and of the scripts in the folders that they draw on.
void checkClassNames(Workspace &workspace, Diagnostics &diagnostics);

/// In a class that precaches components, looks for those that it forgets.
void checkPrecaching(const Surroundings &surroundings, Diagnostics &diagnostics);

/// Looks for calls that make two runs of a simulation differ.
void checkDeterminism(const Module &module, Diagnostics &diagnostics);

} // namespace ecc::model

// Getting a mover out of the solid boxes that it has been put into.
#pragma once

#include "scene.h"

namespace es::scene::detail {

/// The way to a free place nearby that leads through no wall. Nothing if the mover is free, or there is none.
std::optional<DOUBLE3D> way_to_free_place(const CMovableEntity &mover);

/// The way up onto what the mover stood on, if that has been put higher and nothing fixed is on it there.
/// A mover that has been put somewhere itself rises by no more than its height.
std::optional<DOUBLE3D> way_onto_ground(const CMovableEntity &mover, const CEntity &ground, bool was_placed);

} // namespace es::scene::detail

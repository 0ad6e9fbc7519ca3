// Movers that are held up by surfaces of which none is ground.
#pragma once

#include "scene.h"

namespace es::scene::detail {

struct Wedge {
  /// The first of those that carry some of the weight.
  CEntity *holder = nullptr;
  /// Of all that the mover touches, as if they were upright walls.
  std::vector<DOUBLE3D> walls;
};

/// Nothing if the mover touches ground, or can slide down more steeply than ground slopes.
std::optional<Wedge> find_wedge(const CMovableEntity &mover);

/// The nearest vector that goes into none of the surfaces with these normals.
DOUBLE3D free_part(const DOUBLE3D &vector, std::span<const DOUBLE3D> normals);

} // namespace es::scene::detail

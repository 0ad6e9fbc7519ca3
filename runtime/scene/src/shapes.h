// The geometry of boxes.
#pragma once

#include <es/scene/collision.h>

#include <optional>

namespace es::scene::detail {

inline DOUBLE3D exact(const FLOAT3D &v) { return {v(1), v(2), v(3)}; }
inline FLOAT3D rounded(const DOUBLE3D &v) { return {v(1), v(2), v(3)}; }

/// `box` is in the entity's own space. It keeps to the world's axes at the orientation `unturned`.
Shape make_shape(const FLOATaabbox3D &box, const CPlacement3D &placement, const ANGLE3D &unturned);

/// How far the shape reaches from its centre along a direction of length 1.
inline double reach(const Shape &shape, const DOUBLE3D &direction) {
  return shape.half_size(1) * std::abs(shape.axes[0] % direction) +
         shape.half_size(2) * std::abs(shape.axes[1] % direction) +
         shape.half_size(3) * std::abs(shape.axes[2] % direction);
}

DOUBLEaabbox3D bounds_of(const Shape &shape);
DOUBLE3D nearest_point(const Shape &shape, const DOUBLE3D &point);

/// What `Collision::sweep` says of one obstacle, but for the entity.
std::optional<Contact> sweep_against(const Shape &shape, const DOUBLE3D &motion, const Shape &obstacle);

/// How far a shape that overlaps the obstacle must go in a direction of length 1 to be clear of it.
double way_out(const Shape &shape, const DOUBLE3D &direction, const Shape &obstacle);

} // namespace es::scene::detail

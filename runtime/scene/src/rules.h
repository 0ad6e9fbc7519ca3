// Who meets whom, and with which shape.
#pragma once

#include "shapes.h"

#include <es/scene/MovableEntity.h>

namespace es::scene::detail {

/// Boxes that overlap by less than this only touch, so that rounding cannot wedge a mover in the floor.
inline constexpr double kSkin = 1.0 / 1024;

inline bool is_destroyed(const CEntity &entity) { return (entity.GetFlags() & ENF_DELETED) != 0; }
inline bool is_brush(const CEntity &entity) {
  return entity.GetRenderType() == CEntity::RT_BRUSH || entity.GetRenderType() == CEntity::RT_FIELDBRUSH;
}

inline bool is_pusher(const CEntity &entity) {
  return (entity.GetPhysicsFlags() & EPF_ONBLOCK_MASK) == EPF_ONBLOCK_PUSH;
}

/// Whether a mover with this response goes on along what is in its way.
inline bool slides_off(ULONG response) {
  return response == EPF_ONBLOCK_SLIDE || response == EPF_ONBLOCK_CLIMBORSLIDE ||
         response == EPF_ONBLOCK_BOUNCE;
}

/// Null for any other entity. It is much quicker than `dynamic_cast`, and scripts may lack RTTI.
inline const CMovableEntity *as_mover(const CEntity &entity) {
  return entity.GetClass().derives_from(CMovableEntity::es_class)
             ? static_cast<const CMovableEntity *>(&entity)
             : nullptr;
}
inline CMovableEntity *as_mover(CEntity &entity) {
  return const_cast<CMovableEntity *>(as_mover(static_cast<const CEntity &>(entity)));
}

/// Whether the entity is initialised and has a box, at a place that is a number.
bool has_shape(const CEntity &entity);
/// Also, it is no void, and its physics is not disabled.
bool is_material(const CEntity &entity);
Shape shape_of(const CEntity &entity);
/// The shape that it would have with another box or placement.
Shape shape_at(const CEntity &entity, const FLOATaabbox3D &box, const CPlacement3D &placement, bool turns);
/// Smaller by the skin on every side.
Shape shrunk(Shape shape);

/// How much further a shape reaches along a direction than it does when shrunk.
inline double skin_along(Shape shape, const DOUBLE3D &direction) {
  shape.half_size = {kSkin, kSkin, kSkin};
  return reach(shape, direction);
}

/// The entity's physics flags, less those that its physics type or its being a void forbids.
ULONG acting_flags(const CEntity &entity);

/// Whether the entity gets out of a solid box that it is in. A brush and a child stay where they were put.
bool is_loose(const CEntity &entity);

/// As much of an entity as tells whether a mover ignores it. The scene hears of every change to this.
struct Sort {
  /// What it is and what it tests.
  ULONG flags = 0;
  bool is_brush = false;
  bool is_void = false;
  bool is_mover = false;

  bool operator==(const Sort &) const = default;
};

Sort sort_of(const CEntity &entity);
/// Takes the collision flags of a mover.
bool may_meet(ULONG flags, const Sort &other);

struct Meeting {
  enum class Kind : std::uint8_t { Ignored, Passes, Blocks };

  Kind kind = Kind::Ignored;
  /// Which of the two get EPass.
  bool mover_hears = false;
  bool other_hears = false;
};

/// `part` is the mover, or a descendant that it carries. Of those, only a brush can be blocked.
Meeting meeting_of(const CMovableEntity &mover, const CEntity &part, const CEntity &other);
inline Meeting meeting_of(const CMovableEntity &mover, const CEntity &other) {
  return meeting_of(mover, mover, other);
}

/// The mover's descendants that are material, by id.
std::vector<CEntity *> carried_parts(const CMovableEntity &mover);
/// The nearest mover among an entity and its ancestors, or null.
const CMovableEntity *carrier_of(const CEntity *entity);

/// A pair that overlaps already is free to part, or to move along the shortest way out's surface.
inline bool is_in_the_way(const Contact &contact, const DOUBLE3D &motion) {
  return contact.depth == 0 || contact.normal % motion < -1e-9;
}

inline constexpr double kCosineOfSteepestGround = 0.7;

/// Whether a surface is level enough to stand on.
inline bool is_ground(const CMovableEntity &mover, const DOUBLE3D &normal) {
  return normal % exact(mover.en_vGravityDir) <= -kCosineOfSteepestGround;
}

/// Whether a surface can carry any weight. What rounding leaves of an upright wall cannot.
inline bool faces_up(const CMovableEntity &mover, const DOUBLE3D &normal) {
  return normal % exact(mover.en_vGravityDir) < -1e-3;
}

} // namespace es::scene::detail

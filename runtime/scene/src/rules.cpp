#include "rules.h"

#include <es/scene/Drawn.h>

#include <algorithm>

namespace es::scene::detail {
namespace {

bool is_finite(const FLOAT3D &v) { return std::isfinite(v(1)) && std::isfinite(v(2)) && std::isfinite(v(3)); }

bool is_ancestor(const CEntity &ancestor, const CEntity &entity) {
  const CEntity *above = entity.GetParent();
  while (above != nullptr && above != &ancestor) above = above->GetParent();
  return above != nullptr;
}

/// Whether one group of the first flags meets what the second flags say their entity is.
bool names(ULONG flags, int group, ULONG other) { return (flags >> group & other & ECF_ISMASK) != 0; }

const Collider *placed_collider(const CEntity &entity) {
  const Collider *collider = entity.GetTrait<Collider>();
  const CPlacement3D &placement = entity.GetPlacement();
  const bool is_placed = collider != nullptr && collider->m_bInScene != FALSE && !is_destroyed(entity) &&
                         !collider->m_boxShape.IsEmpty() && is_finite(collider->m_boxShape.Size()) &&
                         is_finite(placement.pl_PositionVector) && is_finite(placement.pl_OrientationAngle);
  return is_placed ? collider : nullptr;
}

const Collider *material_collider(const CEntity &entity) {
  const Collider *collider = entity.GetRenderType() == CEntity::RT_VOID ? nullptr : placed_collider(entity);
  return collider != nullptr && collider->m_ptPhysics != PHYSICS_DISABLED ? collider : nullptr;
}

} // namespace

FLOAT3D finite(const FLOAT3D &vector, const char *function) {
  if (!is_finite(vector))
    FatalError("%s was given (%g, %g, %g), which is not finite", function, vector(1), vector(2), vector(3));
  return vector;
}

bool has_shape(const CEntity &entity) { return placed_collider(entity) != nullptr; }

bool is_material(const CEntity &entity) { return material_collider(entity) != nullptr; }

Shape shape_at(const CEntity &entity, const FLOATaabbox3D &box, const CPlacement3D &placement, bool turns) {
  if (!turns) return make_shape(box, {placement.pl_PositionVector, {}}, {});
  const Drawn *drawn = entity.GetTrait<Drawn>();
  return make_shape(box, placement, drawn == nullptr ? ANGLE3D() : drawn->m_aUnturned);
}

Shape shape_of(const CEntity &entity) {
  const Collider &collider = *entity.GetTrait<Collider>();
  return shape_at(entity, collider.m_boxShape, entity.GetPlacement(), collider.m_bTurns != FALSE);
}

Shape shrunk(Shape shape) {
  for (double &half : shape.half_size.vector) half = Max(half - kSkin, 0.0);
  return shape;
}

ULONG acting_flags(const CEntity &entity) {
  const Collider *collider = entity.GetTrait<Collider>();
  if (collider == nullptr || collider->m_ptPhysics == PHYSICS_STATIC ||
      entity.GetRenderType() == CEntity::RT_VOID)
    return 0;
  const ULONG forbidden =
      collider->m_ptPhysics == PHYSICS_DISABLED ? EPF_TRANSLATEDBYGRAVITY | EPF_ORIENTEDBYGRAVITY : 0;
  return static_cast<ULONG>(collider->m_ulPhysicsFlags) & ~forbidden;
}

bool is_loose(const CEntity &entity) {
  return (acting_flags(entity) & EPF_MOVABLE) != 0 && as_mover(entity) != nullptr && !is_brush(entity) &&
         entity.GetParent() == nullptr && is_material(entity);
}

Sort sort_of(const CEntity &entity) {
  return {entity.GetCollisionFlags() & (ECF_ISMASK | ECF_TESTMASK), is_brush(entity),
          entity.GetRenderType() == CEntity::RT_VOID, as_mover(entity) != nullptr};
}

bool may_meet(ULONG flags, const Sort &other) {
  return !other.is_void && (flags & (other.is_brush ? ECF_IGNOREBRUSHES : ECF_IGNOREMODELS)) == 0 &&
         names(flags, ECB_TEST, other.flags) && names(other.flags, ECB_TEST, flags);
}

Meeting meeting_of(const CMovableEntity &mover, const CEntity &part, const CEntity &other) {
  const Collider *collider =
      &other == &mover || mover.en_penLauncher.ep_pen == &other ? nullptr : material_collider(other);
  if (collider == nullptr) return {};
  const ULONG own = part.GetCollisionFlags();
  const auto theirs = static_cast<ULONG>(collider->m_ulCollisionFlags);
  if (!may_meet(own, {theirs, is_brush(other)}) || is_ancestor(mover, other) || is_ancestor(other, mover))
    return {};
  const CMovableEntity *projectile = as_mover(other);
  if (projectile != nullptr && projectile->en_penLauncher.ep_pen == &mover) return {};
  const bool mover_hears = names(own, ECB_PASS, theirs) || part.GetRenderType() == CEntity::RT_FIELDBRUSH;
  const bool other_hears = names(theirs, ECB_PASS, own) || other.GetRenderType() == CEntity::RT_FIELDBRUSH;
  if (mover_hears || other_hears) return {Meeting::Kind::Passes, mover_hears, other_hears};
  return {&part == &mover || is_brush(part) ? Meeting::Kind::Blocks : Meeting::Kind::Ignored};
}

std::vector<CEntity *> carried_parts(const CMovableEntity &mover) {
  std::vector<CEntity *> parts(mover.GetChildren().begin(), mover.GetChildren().end());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::span<CEntity *const> children = parts[index]->GetChildren();
    parts.insert(parts.end(), children.begin(), children.end());
  }
  std::erase_if(parts, [](const CEntity *part) { return !is_material(*part); });
  std::ranges::sort(parts, {}, &CEntity::en_ulID);
  return parts;
}

const CMovableEntity *carrier_of(const CEntity *entity) {
  while (entity != nullptr && as_mover(*entity) == nullptr) entity = entity->GetParent();
  return static_cast<const CMovableEntity *>(entity);
}

} // namespace es::scene::detail

// Ray casts, and range damage, from which brushes shield.
#include "scene.h"

using namespace es::scene;
using namespace es::scene::detail;

namespace {

bool can_hit(const CCastRay &ray, const CEntity &entity) {
  if (&entity == ray.cr_penOrigin || !is_material(entity) || (entity.GetFlags() & ENF_SEETHROUGH) != 0)
    return false;
  switch (entity.GetRenderType()) {
  case CEntity::RT_BRUSH: return ray.cr_bHitBrushes != FALSE;
  case CEntity::RT_FIELDBRUSH: return ray.cr_bHitFields != FALSE;
  case CEntity::RT_EDITORMODEL: return false;
  default: return ray.cr_ttHitModels != CCastRay::TT_NONE;
  }
}

bool is_shielded(Scene &scene, const CEntity &victim, const DOUBLE3D &centre, const DOUBLE3D &target) {
  const DOUBLE3D line = target - centre;
  // From a little above its feet, or the floor that it stands on would count.
  const DOUBLE3D inside = has_shape(victim) ? nearest_point(shrunk(shape_of(victim)), centre) - centre : line;
  const auto shields = [&](const Contact &contact) {
    return contact.entity != &victim && contact.entity->GetRenderType() == CEntity::RT_BRUSH &&
           is_material(*contact.entity) && is_in_the_way(contact, inside) &&
           (1 - contact.fraction) * inside.Length() > kSkin;
  };
  return scene.first_contact({centre, {}}, inside, shields).has_value();
}

} // namespace

CCastRay::CCastRay(CEntity *entity, const CPlacement3D &origin, FLOAT distance)
    : CCastRay(entity, origin.pl_PositionVector, {}) {
  origin.GetDirectionVector(cr_vTarget);
  cr_vTarget = cr_vOrigin + cr_vTarget * distance;
}

void CWorld::CastRay(CCastRay &ray) {
  const DOUBLE3D origin = exact(finite(ray.cr_vOrigin, "CastRay"));
  const DOUBLE3D line = exact(finite(ray.cr_vTarget, "CastRay")) - origin;
  const auto counts = [&](const Contact &contact) {
    // One that starts on a surface and goes in has hit it, on whichever side rounding has put it.
    return contact.depth < kSkin && is_in_the_way(contact, line) && can_hit(ray, *contact.entity);
  };
  const Contact hit = es::use_system<Scene>(*this)
                          .first_contact({origin, {}}, line, counts)
                          .value_or(Contact{nullptr, 1, {}, 0});
  ray.cr_penHit = hit.entity;
  ray.cr_vHit = rounded(origin + line * hit.fraction);
  ray.cr_vHitNormal = rounded(hit.normal) + FLOAT3D();
  ray.cr_fHitDistance = static_cast<FLOAT>(line.Length() * hit.fraction);
}

void CEntity::InflictRangeDamage(CEntity *inflictor, DamageType type, FLOAT amount, const FLOAT3D &centre,
                                 FLOAT hotSpot, FLOAT fallOff) {
  struct Blow {
    CEntityPointer victim;
    FLOAT amount;
    FLOAT3D point;
    FLOAT3D direction;
  };
  Scene &scene = Scene::of(*this);
  const DOUBLE3D origin = exact(finite(centre, "InflictRangeDamage"));
  // All are worked out first, since a victim's code may move or destroy the next one.
  std::vector<Blow> blows;
  for (CEntity *victim : scene.entities()) {
    const bool has_box = has_shape(*victim);
    const bool is_there = has_box ? is_material(*victim) && victim->GetRenderType() != RT_FIELDBRUSH
                                  : victim->GetRenderType() == RT_MODEL;
    if (!is_there) continue;
    const DOUBLE3D point =
        has_box ? nearest_point(shape_of(*victim), origin) : exact(victim->GetPlacement().pl_PositionVector);
    const double distance = (point - origin).Length();
    if (!(distance <= hotSpot || distance < fallOff)) continue;
    if (!is_brush(*victim) && is_shielded(scene, *victim, origin, point)) continue;
    const double part = distance <= hotSpot ? 1 : (fallOff - distance) / (fallOff - hotSpot);
    blows.push_back(
        {victim, static_cast<FLOAT>(amount * part), rounded(point), rounded(point - origin).SafeNormalize()});
  }
  const CEntityPointer self(this);
  const CEntityPointer held(inflictor);
  for (const Blow &blow : blows)
    if (!is_destroyed(*blow.victim))
      InflictDirectDamage(blow.victim, inflictor, type, blow.amount, blow.point, blow.direction);
}

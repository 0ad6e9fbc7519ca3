#pragma once

#include <es/script.h>

/// Finds the first box along a line. It passes through its own entity, through those with `ENF_SEETHROUGH`,
/// through editor models, and out of any box that it starts in.
class CCastRay {
public:
  enum TestType : std::uint8_t { TT_NONE, TT_SIMPLE, TT_COLLISIONBOX, TT_FULL };

  /// The entity may be null.
  ES_DETAIL_LINK_TAG("es")
  CCastRay(CEntity *entity, const FLOAT3D &origin, const FLOAT3D &target)
      : cr_penOrigin(entity), cr_vOrigin(origin), cr_vTarget(target) {}
  /// In the direction that the placement faces.
  ES_DETAIL_LINK_TAG("es") CCastRay(CEntity *entity, const CPlacement3D &origin, FLOAT distance = 10'000);

  /// The same as `world->CastRay(*this)`.
  ES_DETAIL_LINK_TAG("es") void Cast(CWorld *world) { world->CastRay(*this); }

  CEntity *cr_penOrigin;
  FLOAT3D cr_vOrigin;
  FLOAT3D cr_vTarget;
  /// Any but `TT_NONE` tests the collision box.
  TestType cr_ttHitModels = TT_COLLISIONBOX;
  BOOL cr_bHitBrushes = TRUE;
  BOOL cr_bHitFields = FALSE;

  /// Null if nothing is hit. The point is then the target, and the normal is zero.
  CEntity *cr_penHit = nullptr;
  FLOAT3D cr_vHit;
  FLOAT3D cr_vHitNormal;
  FLOAT cr_fHitDistance = 0;
};

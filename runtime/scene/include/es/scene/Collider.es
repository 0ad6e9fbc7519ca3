// What an entity needs to be in the way of others. Its functions are members of CEntity; see docs/scene.md.
32000

uses "es/scene/flags";
uses "es/scene/hooks";
uses "es/scene/level_change";
uses "es/scene/ray";

// A level's word on an entity, which holds whatever flags its script sets.
enum PhysicsType {
  0 PHYSICS_NORMAL "Normal",
  1 PHYSICS_STATIC "Static",
  2 PHYSICS_DISABLED "Disabled",
};

trait Collider {
properties:
  // Scripts change these through CEntity's functions, which tell the scene.
  1 FLOATaabbox3D m_boxShape "Box" = FLOATaabbox3D(),
  2 U64 m_ulCollisionFlags = es::scene::kSolid,
  3 U64 m_ulPhysicsFlags = 0,
  4 enum PhysicsType m_ptPhysics "Physics" = PHYSICS_NORMAL,
  5 BOOL m_bInScene = FALSE,
  // Whether the box turns with the entity, as a brush's does.
  6 BOOL m_bTurns = FALSE,

functions:
  void OnSpawn(void) {
    m_bInScene = TRUE;
    es::scene::detail::arrive(*GetEntity());
  }
};

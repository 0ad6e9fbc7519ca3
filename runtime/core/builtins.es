// The events and enums that every script can use without a `uses` line. Their order fixes their codes.
5

enum DamageType {
  1 DMT_EXPLOSION "Explosion",
  2 DMT_PROJECTILE "Projectile",
  3 DMT_CLOSERANGE "Close range",
  4 DMT_BULLET "Bullet",
  5 DMT_DROWNING "Drowning",
  6 DMT_IMPACT "Impact",
  7 DMT_BRUSH "Brush",
  8 DMT_BURNING "Burning",
  9 DMT_ACID "Acid",
  10 DMT_TELEPORT "Teleport",
  11 DMT_FREEZING "Freezing",
  12 DMT_CANNONBALL "Cannonball",
  13 DMT_CANNONBALL_EXPLOSION "Cannonball explosion",
  14 DMT_SPIKESTAB "Spike stab",
  15 DMT_ABYSS "Abyss",
  16 DMT_HEAT "Heat",
  17 DMT_DAMAGER "Damager",
  18 DMT_CHAINSAW "Chainsaw",
  9999 DMT_NONE "None",
};

event EInternal {};
event EVoid {};
event EReturn {};
event EBegin {};
event ETimer {};
event ETouch { CEntityPointer penOther, BOOL bThisMoved, FLOATplane3D plCollision };
event EPass { CEntityPointer penOther, BOOL bThisMoved };
event EBlock { CEntityPointer penOther, FLOATplane3D plCollision };
event EWouldFall {};
event ETeleport {};
event EPreLevelChange { INDEX iUserData };
event EPostLevelChange { INDEX iUserData };
event EFirstWorldBase {};
event EDamage {
  CEntityPointer penInflictor,
  FLOAT3D vDirection,
  FLOAT3D vHitPoint,
  FLOAT fAmount,
  enum DamageType dmtType,
};
event EDeath { EDamage eLastDamage };
event ETakingBreath { FLOAT fBreathDelay };

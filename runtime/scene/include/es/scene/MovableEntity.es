// An entity that moves on request. docs/scene.md has the rules.
32001

uses "es/scene/Collider";

// The entity has reached the place that it was told to go to.
event EArrived {};

class CMovableEntity : CRationalEntity {
name "MovableEntity";
thumbnail "";
features "AbstractBaseClass";
traits Collider;

properties:
  // In units and degrees a second.
  1 FLOAT3D en_vDesiredTranslationRelative = FLOAT3D(0, 0, 0),
  2 ANGLE3D en_aDesiredRotationRelative = ANGLE3D(0, 0, 0),
  3 FLOAT3D en_vCurrentTranslationAbsolute = FLOAT3D(0, 0, 0),
  4 FLOAT en_fAcceleration = 200.0f,
  5 FLOAT en_fDeceleration = 40.0f,
  // What GoTo has asked for. A speed of 0 means no destination.
  6 FLOAT3D en_vDestination = FLOAT3D(0, 0, 0),
  7 FLOAT en_fTravelSpeed = 0.0f,

  // The direction, which has length 1, the acceleration, and the highest speed of a fall.
  10 FLOAT3D en_vGravityDir = FLOAT3D(0, -1, 0),
  11 FLOAT en_fGravityA = 30.0f,
  12 FLOAT en_fGravityV = 70.0f,

  20 FLOAT en_fStepUpHeight = 1.0f,
  // The parts of the speed into a surface, and along it, that a bounce leaves.
  21 FLOAT en_fBounceDampNormal = 0.5f,
  22 FLOAT en_fBounceDampParallel = 0.5f,

  // The scene keeps the rest. This is what the entity stands on.
  30 CEntityPointer en_penReference,
  // Is ignored until the projectile is clear of it.
  31 CEntityPointer en_penLauncher,
  32 CPlacement3D en_plLastPlacement = CPlacement3D(),
  33 BOOL en_bMoving = FALSE,
  // Was put where it is, so whatever it is inside has yet to hear of it.
  34 BOOL en_bJustPlaced = FALSE,
  {
    // What PreMoving plans for this tick, in units and degrees. An override may change the plan.
    FLOAT3D en_vIntendedTranslation;
    ANGLE3D en_aIntendedRotation;
  }

functions:
  void CMovableEntity(void) { es::scene::detail::enrol(*this); }

  // Each tick, all movers get the first call, then all get the second, and then all get the third.
  virtual void PreMoving(void) { es::scene::detail::plan_move(*this); }
  virtual void DoMoving(void) { es::scene::detail::do_move(*this); }
  virtual void PostMoving(void) { es::scene::detail::end_move(*this); }
  // Every request does this. The standard PostMoving undoes it once the entity rests.
  void AddToMovers(void) { en_bMoving = TRUE; }

  CPlacement3D GetLerpedPlacement(void) const { return es::scene::detail::lerped_placement(*this); }

  void SetDesiredTranslation(const FLOAT3D &vTranslation) {
    en_vDesiredTranslationRelative = es::scene::detail::finite(vTranslation, "SetDesiredTranslation");
    en_fTravelSpeed = 0.0f;
    AddToMovers();
  }
  const FLOAT3D &GetDesiredTranslation(void) const { return en_vDesiredTranslationRelative; }

  // Goes in a straight line, stops there and gets EArrived. Under gravity, the height does not count.
  void GoTo(const FLOAT3D &vPlace, FLOAT fSpeed) {
    if (!(fSpeed > 0)) {
      FatalError("GoTo needs a speed above 0, not %g", fSpeed);
    }
    en_vDestination = es::scene::detail::finite(vPlace, "GoTo");
    SetDesiredTranslation(FLOAT3D(0, 0, 0));
    en_fTravelSpeed = fSpeed;
  }

  void SetDesiredRotation(const ANGLE3D &aRotation) {
    en_aDesiredRotationRelative = es::scene::detail::finite(aRotation, "SetDesiredRotation");
    AddToMovers();
  }
  const ANGLE3D &GetDesiredRotation(void) const { return en_aDesiredRotationRelative; }

  void GiveImpulseTranslationAbsolute(const FLOAT3D &vImpulse) {
    en_vCurrentTranslationAbsolute += es::scene::detail::finite(vImpulse, "GiveImpulseTranslationAbsolute");
    AddToMovers();
  }
  void GiveImpulseTranslationRelative(const FLOAT3D &vImpulse) {
    es::scene::detail::finite(vImpulse, "GiveImpulseTranslationRelative");
    GiveImpulseTranslationAbsolute(vImpulse * GetRotationMatrix());
  }

  // Starts at this speed, in its own directions, and keeps to it as it turns.
  void LaunchAsPropelledProjectile(const FLOAT3D &vImpulse, CEntity *penLauncher) {
    SetDesiredTranslation(es::scene::detail::finite(vImpulse, "LaunchAsPropelledProjectile"));
    en_vCurrentTranslationAbsolute = vImpulse * GetRotationMatrix();
    en_penLauncher = penLauncher;
  }

  // Starts at this speed plus the launcher's, and is then left to gravity and to what it hits.
  void LaunchAsFreeProjectile(const FLOAT3D &vImpulse, CEntity *penLauncher) {
    LaunchAsPropelledProjectile(es::scene::detail::finite(vImpulse, "LaunchAsFreeProjectile"), penLauncher);
    if (penLauncher != NULL && penLauncher->GetClass().derives_from(CMovableEntity::es_class)) {
      en_vCurrentTranslationAbsolute +=
          static_cast<const CMovableEntity *>(penLauncher)->en_vCurrentTranslationAbsolute;
    }
    en_vDesiredTranslationRelative = FLOAT3D(0, 0, 0);
    en_fAcceleration = en_fDeceleration = 0.0f;
  }

  void ForceStopTranslation(void) {
    en_vDesiredTranslationRelative = en_vCurrentTranslationAbsolute = en_vIntendedTranslation =
        FLOAT3D(0, 0, 0);
    en_fTravelSpeed = 0.0f;
  }
  void ForceStopRotation(void) { en_aDesiredRotationRelative = en_aIntendedRotation = ANGLE3D(0, 0, 0); }
  void ForceFullStop(void) {
    ForceStopTranslation();
    ForceStopRotation();
  }

  // The length of the vector is the acceleration. Zero leaves the direction as it was.
  void SetGravity(const FLOAT3D &vGravity) {
    en_fGravityA = es::scene::detail::finite(vGravity, "SetGravity").Length();
    if (en_fGravityA > 0) {
      en_vGravityDir = vGravity / en_fGravityA;
    }
    en_penReference = nullptr;
    AddToMovers();
  }

  // These five go by the entity's own axes, so they hold whichever way is down. Left and up are positive.
  ANGLE GetRelativeHeading(const FLOAT3D &vDirection) const {
    const FLOAT3D vOwn = vDirection * !GetRotationMatrix();
    return ATan2(0 - vOwn(1), 0 - vOwn(3));
  }
  ANGLE GetRelativePitch(const FLOAT3D &vDirection) const {
    const FLOAT3D vOwn = vDirection * !GetRotationMatrix();
    return ATan2(vOwn(2), 0 - vOwn(3));
  }
  // The reference, turned about the entity's up.
  void GetReferenceHeadingDirection(const FLOAT3D &vReference, ANGLE aHeading, FLOAT3D &vDirection) const {
    const FLOAT3D vUp = GetRotationMatrix().GetColumn(2);
    const FLOAT3D vAlong = vUp * (vUp % vReference);
    vDirection = vAlong + (vReference - vAlong) * Cos(aHeading) + (vUp * vReference) * Sin(aHeading);
  }
  void GetHeadingDirection(ANGLE aHeading, FLOAT3D &vDirection) const {
    vDirection = FLOAT3D(-Sin(aHeading), 0, -Cos(aHeading)) * GetRotationMatrix();
  }
  void GetPitchDirection(ANGLE aPitch, FLOAT3D &vDirection) const {
    vDirection = FLOAT3D(0, Sin(aPitch), -Cos(aPitch)) * GetRotationMatrix();
  }
};

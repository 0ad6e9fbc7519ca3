107
uses "Bullet";
uses "Button";
uses "es/level";

// The bits of CPlayerAction::pa_ulButtons.
enum PlayerButton { 1 BUTTON_FIRE "Fire", 2 BUTTON_USE "Use", };

class CPlayer : CPlayerEntity {
name "Player";
traits Looks(m_fFullHealth = 100.0f);

properties:
  1 INDEX m_ctKills = 0,
  2 TIME m_tmNextShot = 0.0f,

functions:
  // The translation is the way to walk, and the view's heading is where to aim.
  void ApplyAction(const CPlayerAction &pa, FLOAT) {
    if (!(GetFlags() & ENF_ALIVE)) {
      return;
    }
    SetDesiredTranslation(FLOAT3D(pa.pa_vTranslation(1), 0, pa.pa_vTranslation(3)).SafeNormalize() * 8);
    const ANGLE aTurn = NormalizeAngle(pa.pa_aViewRotation(1) - GetPlacement().pl_OrientationAngle(1));
    SetDesiredRotation(ANGLE3D(aTurn / _pTimer->TickQuantum, 0, 0));
    if (pa.pa_ulButtons & BUTTON_FIRE) {
      Fire();
    }
    if (pa.pa_ulButtons & BUTTON_USE) {
      Use();
    }
  }
  void Fire(void) {
    if (_pTimer->CurrentTick() < m_tmNextShot) {
      return;
    }
    m_tmNextShot = _pTimer->CurrentTick() + 0.18f;
    Spawn<CBullet>(this, 30.0f, 10.0f);
  }
  void Use(void) {
    CCastRay crReach(this, GetPlacement(), 2.5f);
    GetWorld()->CastRay(crReach);
    if (crReach.cr_penHit != NULL) {
      crReach.cr_penHit->SendEvent(EUse(this));
    }
  }

procedures:
  void Live() {
    if (es::level::find(*GetWorld(), "start") == NULL) {
      FatalError("the level needs a marker named 'start'");
    }
    CPlacement3D plStart = es::level::find(*GetWorld(), "start")->GetPlacement();
    plStart.pl_PositionVector(3) += 1.5f * GetMyPlayerIndex();
    Teleport(plStart);
    SetCollisionFlags(ECF_PLAYER);
    SetFlags(ENF_ALIVE);
    SetHealth(GetTrait<Looks>()->m_fFullHealth);
    waitevent() EDeath;
  }
  void Main() {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.5f));
    SetPhysicsFlags(EPF_MOVABLE | EPF_ABSOLUTETRANSLATE | EPF_ONBLOCK_SLIDE);
    en_fAcceleration = en_fDeceleration = 70.0f;
    GetTrait<Looks>()->m_colBody = GetMyPlayerIndex() % 2 == 0 ? 0x5DADE2FF : 0x76E5D0FF;
    while (TRUE) {
      await Live();
      CPrintF("%s is down\n", GetName());
      ForceFullStop();
      SetCollisionFlags(0);
      SetFlags(ENF_HIDDEN | ENF_SEETHROUGH);
      autowait(3.0f);
    }
  }
};

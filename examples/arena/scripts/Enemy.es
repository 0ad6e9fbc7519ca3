108
uses "Player";
uses "es/sync/players";

// Hunts the nearest player. A subclass says how it attacks.
class CEnemy : CMovableModelEntity {
name "Enemy";
features "AbstractBaseClass";
traits Looks(m_fFullHealth = 30.0f);

properties:
  1 FLOAT m_fSpeed "Speed" = 4.0f,
  2 RANGE m_fReach "Reach" = 6.0f,
  3 FLOAT m_fDamage "Damage" = 10.0f,
  5 CEntityPointer m_penPrey,

functions:
  FLOAT3D WayTo(const CEntity *pen) const {
    return pen->GetPlacement().pl_PositionVector - GetPlacement().pl_PositionVector;
  }
  void PickPrey(void) {
    m_penPrey = NULL;
    for (CPlayerEntity *pen : es::sync::players(*GetWorld())) {
      if ((pen->GetFlags() & ENF_ALIVE) &&
          (m_penPrey == NULL || WayTo(pen).Length() < WayTo(m_penPrey).Length())) {
        m_penPrey = pen;
      }
    }
  }
  // Turns so as to face the prey in this time.
  void FacePrey(TIME tmTurn) {
    SetDesiredRotation(ANGLE3D(GetRelativeHeading(WayTo(m_penPrey)) / tmTurn, 0, 0));
  }
  BOOL CanAttack(void) {
    CCastRay crSight(this, GetPlacement(), m_fReach);
    GetWorld()->CastRay(crSight);
    return m_penPrey != NULL && crSight.cr_penHit == m_penPrey;
  }

procedures:
  void Attack() {}

  // Walks at the nearest player until it has one in its sights.
  void Chase() {
    do {
      PickPrey();
      ForceStopRotation();
      if (m_penPrey != NULL) {
        FacePrey(0.15f);
      }
      SetDesiredTranslation(FLOAT3D(0, 0, m_penPrey == NULL ? 0 : -m_fSpeed));
      autowait(0.1f);
    } while (!CanAttack());
    ForceFullStop();
  }

  void Die() {
    ForceFullStop();
    SetCollisionFlags(0);
    SetFlags(ENF_SEETHROUGH);
    GetTrait<Looks>()->m_colBody = 0x40303AFF;
    autowait(0.6f);
    Destroy();
  }

  void Main() {
    InitAsModel();
    if (GetCollisionBox().IsEmpty()) {
      SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.55f));
    }
    SetCollisionFlags(ECF_ENEMY);
    SetPhysicsFlags(EPF_MOVABLE | EPF_PUSHABLE | EPF_ONBLOCK_SLIDE);
    SetHealth(GetTrait<Looks>()->m_fFullHealth);
    race {
      while (true) {
        await Chase();
        await Attack();
      }
      {
        waitevent() EDeath eDeath;
        if (CPlayer *penKiller = dynamic_cast<CPlayer *>(eDeath.eLastDamage.penInflictor.ep_pen)) {
          penKiller->m_ctKills++;
        }
      }
    }
    await Die();
  }
};

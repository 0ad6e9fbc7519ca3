109
uses "Enemy";

class CCharger : CEnemy {
name "Charger";
traits Looks(m_colBody = 0xE74C3CFF);

procedures:
  // Stands still for a moment, and then runs straight on until it hits something.
  void Charge() : CEnemy::Attack {
    autowait(0.5f);
    SetDesiredTranslation(FLOAT3D(0, 0, -3.5f * m_fSpeed));
    race {
      await Ram();
      autowait(0.7f);
    }
    ForceFullStop();
    autowait(0.6f);
  }

  void Ram() {
    while (true) {
      waitevent() ETouch eTouch;
      if (IsDerivedFromClass(eTouch.penOther, "Enemy") || IsOfClass(eTouch.penOther, "Bullet")) {
        continue;
      }
      InflictDirectDamage(eTouch.penOther, this, DMT_CLOSERANGE, m_fDamage, GetPlacement().pl_PositionVector,
                          FLOAT3D(0, 0, 0));
      return;
    }
  }
};

109
uses "Enemy";

class CCharger : CEnemy {
name "Charger";
traits Looks(m_colBody = 0xE74C3CFF);
procedures:
  // Stands still for a moment, and then runs straight on until it hits something.
  Charge() : CEnemy::Attack {
    autowait(0.5f);
    SetDesiredTranslation(FLOAT3D(0, 0, -3.5f * m_fSpeed));
    wait(0.7f) {
      on (EBegin) : { resume; }
      on (ETouch eTouch) : {
        if (IsDerivedFromClass(eTouch.penOther, "Enemy") || IsOfClass(eTouch.penOther, "Bullet")) { resume; }
        InflictDirectDamage(eTouch.penOther, this, DMT_CLOSERANGE, m_fDamage, GetPlacement().pl_PositionVector, FLOAT3D(0, 0, 0));
        stop;
      }
      on (ETimer) : { stop; }
    }
    ForceFullStop();
    autowait(0.6f);
    return EReturn();
  }
};

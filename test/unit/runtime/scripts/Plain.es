// An entity without health, stack or timer.
204

event ESetUp { INDEX iValue };

class CPlain : CEntity {
name "Plain";
properties:
  1 INDEX m_iValue = 0,
  {
    EDamage m_eLastDamage;
  }

functions:
  BOOL HandleEvent(const CEntityEvent &ee) {
    if (ee.ee_slEvent != EVENTCODE_EDamage) { return FALSE; }
    m_eLastDamage = static_cast<const EDamage &>(ee);
    return TRUE;
  }

procedures:
  Main(ESetUp eSetUp) {
    m_iValue = eSetUp.iValue;
    return;
  }
};

921
uses "Counting";

trait Fragile {
requires Counting;
properties:
  [[networked]] 1 FLOAT m_fHealth "Health" = 10.0f,
outputs: OnBreak
inputs:
  Break() { OnBreak(activator); GetEntity()->Destroy(); }
functions:
  void OnSpawn(void) { CPrintF("fragile%d ", GetEntity()->en_ulID); }
handlers:
  on (EDamage eDamage) : {
    m_fHealth -= eDamage.fAmount;
    if (m_fHealth <= 0) { GetEntity()->Destroy(); }
    pass;
  }
};

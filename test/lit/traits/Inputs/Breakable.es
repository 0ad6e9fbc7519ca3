802
uses "Armoured";

trait Breakable {
requires Armoured;
properties:
  1 FLOAT m_fHealth = 100.0f,
  2 INDEX m_iAge = 0,
outputs: OnBreak,
functions:
  void OnSpawn(void) { CPrintF("health %g, armour %g\n", m_fHealth, GetTrait<Armoured>()->m_fArmour); }
  void OnUpdate(void) { m_iAge++; }
handlers:
  on (EDamage eDamage) : {
    m_fHealth -= eDamage.fAmount;
    if (m_fHealth > 0) { pass; }
    CPrintF("broken at age %d\n", m_iAge);
    OnBreak(eDamage.penInflictor);
    GetEntity()->Destroy();
    resume;
  }
};

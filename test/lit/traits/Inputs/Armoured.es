801
trait Armoured {
properties:
  1 FLOAT m_fArmour = 5.0f,
handlers:
  on (EDamage eDamage) : {
    if (eDamage.fAmount > m_fArmour) pass;
    CPrintF("%g bounces off\n", eDamage.fAmount);
    resume;
  }
};

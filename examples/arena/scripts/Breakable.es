101
uses "Looks";

// Gives anything health, whatever its class.
trait Breakable {
requires Looks;

properties:
  1 FLOAT m_fHealth "Health" = 50.0f,

outputs:
  OnBreak,

inputs:
  Break() { Shatter(activator); }

functions:
  void OnSpawn(void) { GetTrait<Looks>()->m_fFullHealth = m_fHealth; }
  void Shatter(CEntity *penBy) {
    OnBreak(penBy);
    GetEntity()->Destroy();
  }

handlers:
  on (EDamage eDamage) : {
    m_fHealth -= eDamage.fAmount;
    if (m_fHealth <= 0) {
      Shatter(eDamage.penInflictor);
    }
    resume;
  }
};

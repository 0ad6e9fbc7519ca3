110
uses "Enemy";

class CGunner : CEnemy {
name "Gunner";
traits Looks(m_colBody = 0xAF7AC5FF);

properties:
  1 INDEX m_ctShots "Shots" = 3,

procedures:
  void Burst() : CEnemy::Attack {
    for (INDEX iShot = 0; iShot < m_ctShots; iShot++) {
      FacePrey(0.25f);
      autowait(0.25f);
      Spawn<CBullet>(this, 12.0f, m_fDamage);
    }
    ForceFullStop();
    autowait(1.0f + FRnd());
  }
};

11
uses "Base/Enemy";
uses "Burning";

class COrc : CEnemy {
name "Orc";
traits Burning(m_fHeat = 2.0f);
properties:
  1 INDEX m_ctClubs = 1,
components:
  1 class CLASS_FLAME "Classes\\Burning.ecl",
  2 sound SOUND_ROAR "Roar.wav",
procedures:
  Smash(EAlarm eAlarm) : CEnemy::Attack {
    /* 😀é */ m_fSpeed = eAlarm.penIntruder == NULL ? 1 : GetTrait<Burning>()->m_fHeat;
    PrecacheSound(SOUND_ROAR);
    jump CEnemy::Attack(eAlarm);
  }
};

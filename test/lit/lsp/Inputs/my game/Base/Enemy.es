10

enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry", };

// Someone has been seen.
event EAlarm { CEntityPointer penIntruder, };

class CEnemy : CRationalEntity {
name "Enemy";
properties:
  1 enum Mood m_mood "Mood" = MOOD_CALM,
  2 FLOAT m_fSpeed = 1.0f,
components:
  1 sound SOUND_SHOUT "Shout.wav",
procedures:
  Attack(EAlarm) {
    autowait(m_fSpeed);
    return EReturn();
  }
  Main() {
    wait() {
      on (EBegin) : { resume; }
      on (EAlarm eAlarm) : { m_mood = MOOD_ANGRY; call Attack(eAlarm); }
    }
  }
};

700
// The first look-alike is gone and another is added at the end, so there are as many as before.
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry", };
event EAlarm { INDEX iLevel, CTString strWhere, };

class CGuard : CRationalEntity {
properties:
  1 INDEX m_ctSteps = 0,
  2 FLOAT m_fSpeed = 1.5f,
  3 CTString m_strPost = "",
  4 enum Mood m_eMood = MOOD_CALM,
procedures:
  Patrol() {
    INDEX iGate = 7;
    CPrintF("left\n");
    CPrintF("right\n");
    autowait(0.1f);
    CPrintF("at gate %d\n", iGate);
    autowait(0.1f);
    waitevent() EAlarm eAlarm;
    CPrintF("alarm %d at %s\n", eAlarm.iLevel, eAlarm.strWhere);
    return EReturn();
  }
  Main() {
    m_ctSteps = 3;
    m_strPost = "north";
    m_eMood = MOOD_ANGRY;
    EAlarm eAlarm;
    eAlarm.iLevel = 2;
    eAlarm.strWhere = "the wall";
    SendEvent(eAlarm);
    autocall Patrol() EReturn;
    return;
  }
};

// RUN: %shipped --ticks=1 --save=%t
// RUN: not %native --ticks=9 --load=%t 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: CGuard::Patrol rests at autowait (line 16 when saved), but it cannot be told from a look-alike, since the text around them has moved

// What was the second is now the first.
// RUN: %shipped --ticks=3 --save=%t
// RUN: %native --ticks=1 --load=%t 2>&1 | %exactly
// CHECK: [4] at gate 7

700
// A procedure has a new name, which the source does not declare, and the same body.
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry", };
event EAlarm { INDEX iLevel, CTString strWhere, };

class CGuard : CRationalEntity {
properties:
  1 INDEX m_ctSteps = 0,
  2 FLOAT m_fSpeed = 1.5f,
  3 CTString m_strPost = "",
  4 enum Mood m_eMood = MOOD_CALM,
procedures:
  Walk() {
    INDEX iGate = 7;
    CPrintF("left\n");
    autowait(0.1f);
    CPrintF("right\n");
    autowait(0.1f);
    CPrintF("at gate %d\n", iGate);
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
    autocall Walk() EReturn;
    return;
  }
};

// RUN: %compat --strict 2>&1 | count 0
// RUN: %shipped --ticks=3 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: [4] at gate 7

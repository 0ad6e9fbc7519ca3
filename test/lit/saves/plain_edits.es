700
// Comments, layout, plain statements and delays have changed.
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
    /* On the way out. */ CPrintF("west\n"); m_ctSteps++;
    autowait(
      2.0f);
    CPrintF("east\n");
    autowait(0.25f);
    CPrintF("by gate %d\n", iGate);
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

// RUN: %compat --strict 2>&1 | count 0
// The timer that is running keeps its time, and later waits have their new delays.
// RUN: %shipped --ticks=1 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: [2] east
// CHECK: [7] by gate 7

700
// The saved wait has become another kind, which names it. A new look-alike has a label.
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
    yawning: autowait(1.0f);
    autowait(0.1f);
    CPrintF("right\n");
    [[was("4@e9d335d1")]] turning: wait(0.1f) { on (EBegin) : { resume; } on (ETimer) : { CPrintF("turn\n"); stop; } }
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
    autocall Patrol() EReturn;
    return;
  }
};

// RUN: %compat --strict 2>&1 | count 0
// RUN: %shipped --ticks=1 --save=%t
// RUN: %native --ticks=1 --load=%t 2>&1 | FileCheck %s --check-prefix=FIRST
// FIRST: [2] right

// RUN: %shipped --ticks=3 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: [4] turn
// CHECK: [4] at gate 7

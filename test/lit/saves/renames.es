700
// The class, a procedure, a property and an event have new names.
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry", };
event [[was("EAlarm")]] EAlert { INDEX iLevel, CTString strWhere, };

class [[was("CWatchman", "CGuard")]] CSentry : CRationalEntity {
properties:
  [[was("m_ctSteps")]] 1 INDEX m_ctPaces = 0,
  2 FLOAT m_fSpeed = 1.5f,
  3 CTString m_strPost = "",
  4 enum Mood m_eMood = MOOD_CALM,
procedures:
  [[was("Patrol")]] Walk() {
    INDEX iGate = 7;
    CPrintF("left\n");
    autowait(0.1f);
    CPrintF("right\n");
    autowait(0.1f);
    CPrintF("at gate %d after %d\n", iGate, m_ctPaces);
    SendEvent(EAlert());
    waitevent() EAlert eAlarm;
    CPrintF("alarm %d at %s\n", eAlarm.iLevel, eAlarm.strWhere);
    return EReturn();
  }
  Main() {
    m_ctPaces = 3;
    m_strPost = "north";
    m_eMood = MOOD_ANGRY;
    EAlert eAlarm;
    eAlarm.iLevel = 2;
    eAlarm.strWhere = "the wall";
    SendEvent(eAlarm);
    autocall Walk() EReturn;
    CPrintF("back\n");
    return;
  }
};

// RUN: %compat --strict 2>&1 | count 0
// RUN: %shipped --ticks=0 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: [2] right
// CHECK: [4] at gate 7 after 3
// CHECK: [4] alarm 0 at
// CHECK: [4] back

// RUN: %shipped --ticks=5 --save=%t
// RUN: %native --ticks=0 --load=%t --stacks= 2>&1 | FileCheck %s --check-prefix=STACK
// STACK: CSentry::Walk at {{.*}}: waitevent for EAlert
// STACK: CSentry::Main at {{.*}}: autocall Walk for EReturn

700
// The saved wait is gone, and the procedure says that it may start again.
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry", };
event EAlarm { INDEX iLevel, CTString strWhere, };

class CGuard : CRationalEntity {
properties:
  1 INDEX m_ctSteps = 0,
  2 FLOAT m_fSpeed = 1.5f,
  3 CTString m_strPost = "",
  4 enum Mood m_eMood = MOOD_CALM,
procedures:
  [[restartable]] Patrol() {
    INDEX iGate = 7;
    CPrintF("left\n");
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
    autocall Patrol() EReturn;
    return;
  }
};

// RUN: %shipped --ticks=3 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: note: CGuard::Patrol rests at autowait {{.*}}, so CGuard::Patrol starts again
// CHECK: [4] left
// CHECK: [6] at gate 7

// RUN: %compat 2>&1 | FileCheck %s --check-prefix=COMPAT
// COMPAT: warning: a save in CGuard::Patrol at autowait (line 18 when shipped) would restart the procedure

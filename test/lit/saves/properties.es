700
// Properties and event members have been added, removed and retyped, and an enum renumbered.
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_WARY "Wary", 2 MOOD_ANGRY "Angry", };
event EAlarm { INDEX iLevel, CTString strWhere, BOOL bFire, };

class CGuard : CRationalEntity {
properties:
  1 DOUBLE m_ctSteps = 0,
  2 INDEX m_fSpeed = 9,
  5 INDEX m_iRank = 4,
  4 enum Mood m_eMood = MOOD_CALM,
procedures:
  Patrol() {
    INDEX iGate = 7;
    CPrintF("left\n");
    autowait(0.1f);
    CPrintF("right\n");
    autowait(0.1f);
    CPrintF("steps %g, speed %d, rank %d, mood %d\n", m_ctSteps, m_fSpeed, m_iRank, m_eMood);
    waitevent() EAlarm eAlarm;
    CPrintF("alarm %d at %s\n", eAlarm.iLevel, eAlarm.strWhere);
    return EReturn();
  }
  Main() {
    m_ctSteps = 3;
    m_eMood = MOOD_ANGRY;
    EAlarm eAlarm;
    eAlarm.iLevel = 2;
    eAlarm.strWhere = "the wall";
    SendEvent(eAlarm);
    autocall Patrol() EReturn;
    return;
  }
};

// RUN: %shipped --ticks=0 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: note: CGuard::m_ctSteps has another type now, and was converted
// CHECK: note: CGuard::m_fSpeed cannot hold the saved value now, and has its default
// CHECK: note: CGuard::m_strPost is gone or transient, and its saved value was skipped
// CHECK: note: CGuard::m_iRank is not in the save, and has its default
// CHECK: note: EAlarm::bFire is not in the save, and has its default
// CHECK: [2] right
// CHECK: [4] steps 3, speed 9, rank 4, mood 2

// RUN: %compat 2>&1 | FileCheck %s --check-prefix=COMPAT --implicit-check-not=warning:
// RUN: %incompatible --strict
// COMPAT: properties.es:9: warning: CGuard::m_fSpeed was FLOAT and is INDEX
// COMPAT: properties.es:6: warning: the property CGuard::m_strPost is gone

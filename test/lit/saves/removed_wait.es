700
// The second of two look-alikes is gone.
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
    autowait(0.1f);
    CPrintF("right\n");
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
// RUN: not %native --ticks=9 --load=%t 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: CGuard #1 cannot resume: CGuard::Patrol rests at autowait (line 18 when saved), but it cannot be told
// REFUSED-SAME: from its look-alikes, of which there were 2 and are 1; put {{\[\[}}was("4@e9d335d1")]] before the wait

// RUN: %native --ticks=9 --load=%t --on-lost-wait=restart 2>&1 | %exactly
// CHECK: note: CGuard::Patrol rests at autowait {{.*}}, so CGuard::Patrol starts again
// CHECK: [4] left
// CHECK: [6] right
// CHECK: [6] at gate 7

// The wait that is left has the same statements on both sides, so its saves resume.
// RUN: %shipped --ticks=1 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | FileCheck %s --check-prefix=FIRST
// FIRST: [2] right

// RUN: %incompatible 2>&1 | FileCheck %s --check-prefix=COMPAT --implicit-check-not=error:
// COMPAT: error: a save in CGuard::Patrol at autowait (line 18 when shipped) would be refused
// COMPAT: note: put {{\[\[}}was("4@e9d335d1")]] before the wait that takes its place

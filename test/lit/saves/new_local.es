700
// The code after the saved wait needs a local that the save lacks.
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
    INDEX iTower = m_ctSteps;
    CPrintF("left\n");
    autowait(0.1f);
    CPrintF("right\n");
    autowait(0.1f);
    CPrintF("at gate %d\n", iGate + iTower);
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
// RUN: not %native --ticks=9 --load=%t 2>&1 | FileCheck %s
// CHECK: error: {{.*}}: cannot load: CGuard #1 cannot resume: CGuard::Patrol rests at autowait (line 18 when saved),
// CHECK-SAME: but the save has no value for the kept local 'iTower'; give it a constant initialiser

// RUN: %incompatible 2>&1 | FileCheck %s --check-prefix=COMPAT
// COMPAT: new_local.es:17: error: a save in CGuard::Patrol at autowait (line 16 when shipped) would be refused: the save has no value for the kept local 'iTower'
// COMPAT: note: give it a constant initialiser, {{.*}}, or mark CGuard::Patrol {{\[\[}}restartable]]

// Once nothing needs the local any more, the save loads.
// RUN: %shipped --ticks=5 --save=%t
// RUN: %native --ticks=0 --load=%t --stacks= 2>&1 | FileCheck %s --check-prefix=LATER
// LATER: CGuard::Patrol at {{.*}}: waitevent for EAlarm

700
// A different wait has moved to the front, and the properties have other places and ids.
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry", };
event EAlarm { INDEX iLevel, CTString strWhere, };

class CGuard : CRationalEntity {
properties:
  2 FLOAT m_fSpeed = 1.5f,
  1 CTString m_strPost = "",
  3 INDEX m_ctSteps = 0,
  4 enum Mood m_eMood = MOOD_CALM,
procedures:
  Patrol() {
    INDEX iGate = 7;
    waitevent() EAlarm eAlarm;
    CPrintF("alarm %d at %s\n", eAlarm.iLevel, eAlarm.strWhere);
    CPrintF("left\n");
    autowait(0.1f);
    CPrintF("right\n");
    autowait(0.1f);
    CPrintF("at gate %d\n", iGate);
    CPrintF("%d steps at %s\n", m_ctSteps, m_strPost);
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

// RUN: %compat 2>&1 | %exactly --check-prefix=MOVED
// MOVED: {{.*}} warning: a save in CGuard::Patrol at waitevent for EAlarm {{.*}} stands among other statements now{{.*}}
// MOVED: {{.*}} note: put {{.*}} before the wait that takes its place{{.*}}
// RUN: %shipped --ticks=3 --save=%t
// RUN: %native --ticks=9 --load=%t 2>&1 | %exactly
// CHECK: [4] at gate 7
// CHECK: [4] 3 steps at north

// Every kind of local that is used after a wait.
// RUN: %native --ticks=100 | %exactly
// RUN: ecc --dump=states %s | grep keeps | FileCheck %s --check-prefix=KEPT --implicit-check-not=keeps
1
%{
#include "StdH.h"
%}
enum Mood { 0 MOOD_CALM "Calm", 1 MOOD_ANGRY "Angry" };
event ECount { INDEX iLeft, };
%{
enum class Side { Left, Right };
#define SHOW_HIDDEN() CPrintF("macro %d\n", iHidden)
%}
class CKeptLocals : CRationalEntity {
properties:
  1 INDEX m_i = 7,
procedures:
  // Each frame has its own locals and its own event.
  Down(ECount eCount) {
    ECount eNext;
    eNext.iLeft = eCount.iLeft - 1;
    if (eCount.iLeft > 0) { autocall Down(eNext) ECount eBack; autowait(0.05f); CPrintF("%d after %d\n", eCount.iLeft, eBack.iLeft); }
    return eCount;
  }
  // KEPT: keeps ECount eCount
  // KEPT: keeps ECount eNext
  // KEPT: keeps ECount eBack

  Kinds() {
    const INDEX ctSlots = 3;
    INDEX iBrief = 2, aiSlots[ctSlots] = {iBrief, 5}, iUnset;
    char strWord[] = "hey";
    FLOAT afList[] = {1.5f, 2.5f};
    CTString str("text");
    FLOAT3D v{1, 2, 3};
    Mood mood = MOOD_ANGRY;
    Side side = Side::Right;
    unsigned long long ullBig = 1ULL << 40;
    const INDEX iFixed = m_i;
    INDEX iHidden = 9;
    autowait(0.05f);
    INDEX aiMore[ctSlots] = {};
    CPrintF("%d %d %d %d %s %g %s %g %d %d %llu %d\n", aiSlots[0], aiSlots[1], aiMore[2], iUnset, strWord, afList[1], str, v(3), mood, (INDEX)side, ullBig, iFixed);
    SHOW_HIDDEN();
    return EReturn();
  }
  // KEPT: keeps INDEX aiSlots[ctSlots]
  // KEPT: keeps INDEX iUnset
  // KEPT: keeps char strWord[]
  // KEPT: keeps FLOAT afList[]
  // KEPT: keeps CTString str
  // KEPT: keeps FLOAT3D v
  // KEPT: keeps Mood mood
  // KEPT: keeps Side side
  // KEPT: keeps unsigned long long ullBig
  // KEPT: keeps INDEX iFixed
  // KEPT: keeps INDEX iHidden

  Scopes() {
    CPrintF("property %d\n", m_i);
    {
      INDEX m_i = 1;
      autowait(0.05f);
      CPrintF("local %d\n", m_i);
    }
    CPrintF("property %d\n", m_i);
    INDEX ctBegins = 0;
    wait() { on (EBegin) : { if (++ctBegins == 1) { stop; } resume; } }
    // These are the lambda's own, and the local of that name needs no storage.
    CEntity *pen = this;
    pen->InitAsVoid();
    autowait(0.05f);
    CPrintF("%d %d\n", ctBegins, [](CEntity *pen) { return pen == NULL; }(NULL));
    // A pointer is let go of at the end of its scope.
    for (;;) {
      CEntityPointer penSelf = this;
      autowait(0.05f);
      CPrintF("references %d\n", penSelf->en_ctReferences);
      break;
    }
    CPrintF("references %d\n", en_ctReferences);
    return EReturn();
  }
  // KEPT: keeps INDEX m_i
  // KEPT: keeps INDEX ctBegins
  // KEPT: keeps CEntityPointer penSelf

  Main() {
    ECount eStart;
    eStart.iLeft = 2;
    autocall Down(eStart) ECount;
    autocall Kinds() EReturn;
    autocall Scopes() EReturn;
    return;
  }
  // KEPT: keeps ECount eStart
};
// CHECK: [1] 1 after 0
// CHECK: [2] 2 after 1
// CHECK: [3] 2 5 0 0 hey 2.5 text 3 1 1 1099511627776 7
// CHECK: [3] macro 9
// CHECK: [3] property 7
// CHECK: [4] local 1
// CHECK: [4] property 7
// CHECK: [5] 1 1
// CHECK: [6] references 3
// CHECK: [6] references 2

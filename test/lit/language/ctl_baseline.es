// Control: a loop, a call and a wait that every compiler accepts.
1000
%{
#include "StdH.h"
%}
class CBaseline : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Step() { autowait(0.1f); CPrintF("step\n"); return EReturn(); }
  Main() {
    while (m_i < 2) { autocall Step() EReturn; m_i++; }
    wait(0.1f) { on (EBegin) : { resume; } on (ETimer) : { stop; } }
    CPrintF("done\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] step
// CHECK: [4] step
// CHECK: [6] done

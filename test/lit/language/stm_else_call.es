// An unbraced else holding call; the first branch is taken.
1010
%{
#include "StdH.h"
%}
class CElseCall : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Other() { CPrintF("wrong\n"); return; }
  Main() {
    wait() {
      on (EBegin) : {
        if (m_i == 0) { CPrintF("first\n"); } else call Other();
        stop;
      }
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] first
// CHECK: [0] after

// A directive between the else of a waiting if and its block.
1195
%{
#include "StdH.h"
%}
class CElseWait : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    if (m_i == 0) { autowait(0.1f); CPrintF("first\n"); } else
#if 1
    { CPrintF("wrong\n"); }
#endif
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] first
// CHECK: [2] after

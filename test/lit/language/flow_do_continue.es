// A continue inside a waiting do loop must still test the condition.
1029
%{
#include "StdH.h"
%}
class CDoContinue : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    do {
      autowait(0.1f);
      if (++m_i == 2) { continue; }
      CPrintF("%d\n", m_i);
    } while (m_i < 2);
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] 1
// CHECK: [4] after

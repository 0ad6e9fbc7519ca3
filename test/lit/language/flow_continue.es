// A continue inside a waiting loop.
1028
%{
#include "StdH.h"
%}
class CContinue : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    while (m_i < 3) {
      autowait(0.1f);
      if (++m_i == 2) { continue; }
      CPrintF("%d\n", m_i);
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] 1
// CHECK: [6] 3

// A long loop whose wait is rarely reached.
1043
%{
#include "StdH.h"
%}
class CLongLoop : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    while (m_i < 200000) {
      m_i++;
      if (m_i == 200000) { autowait(0.1f); }
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] after

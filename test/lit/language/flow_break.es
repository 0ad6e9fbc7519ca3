// A break that leaves a waiting loop.
1027
%{
#include "StdH.h"
%}
class CBreak : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    while (TRUE) {
      autowait(0.1f);
      if (++m_i == 2) { break; }
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [4] after

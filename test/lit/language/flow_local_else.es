// A local read in an else branch that itself never waits.
1038
%{
#include "StdH.h"
%}
class CLocalElse : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    INDEX iCount = 3;
    if (m_i == 1) {
      autowait(0.1f);
    } else {
      CPrintF("%d\n", iCount);
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 3

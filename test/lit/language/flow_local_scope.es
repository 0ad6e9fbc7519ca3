// The same local name outside and inside an if that waits.
1039
%{
#include "StdH.h"
%}
class CLocalScope : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    INDEX iCount = 1;
    if (iCount == 1) {
      INDEX iCount = 2;
      CPrintF("%d\n", iCount);
      autowait(0.1f);
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2
// CHECK: [2] after

300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX es = 3; CPrintF("%d\n", es);
    autowait(0.05f);
    CPrintF("x\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 3
// CHECK: [1] x

300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
functions:
  static int B(int x) { return x; }
  int (*Pick())(int) { return &B; }
procedures:
  Main() {
    CPrintF("%d\n", Pick()(2));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2

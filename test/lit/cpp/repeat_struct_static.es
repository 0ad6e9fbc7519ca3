300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    struct C { static int next() { static int n = 0; return ++n; } };
    CPrintF("%d\n", C::next());
    autowait(0.05f);
    CPrintF("%d\n", C::next());
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 1
// CHECK: [1] 2

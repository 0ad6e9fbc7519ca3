// A lambda with a bare return inside a procedure.
1185
%{
#include "StdH.h"
%}
class CLambdaVoidReturn : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() {
    auto check = [&]() { return; };
    check();
    CPrintF("still in Step\n");
    return;
  }
  Main() {
    wait() {
      on (EBegin) : { call Step(); }
      otherwise () : { CPrintF("caller resumed\n"); resume; }
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] still in Step
// CHECK: [0] caller resumed

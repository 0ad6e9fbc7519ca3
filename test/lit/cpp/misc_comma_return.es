300
%{
#include "StdH.h"
%}
event EX { INDEX i };
class CT : CRationalEntity {
procedures:
  P() { autowait(0.05f); EX x; x.i = 2; return CPrintF("bye\n"), x; }
  Main() {
    autocall P() EX r;
    CPrintF("%d\n", r.i);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] bye
// CHECK: [1] 2

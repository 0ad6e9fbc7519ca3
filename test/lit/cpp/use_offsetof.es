300
%{
#include "StdH.h"
%}
%{
struct P { int x; };
%}
class CT : CRationalEntity {
procedures:
  Main() {
    const char *x = "a";
    CPrintF("%s\n", x);
    autowait(0.05f);
    CPrintF("%d\n", (int)offsetof(P, x));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] a
// CHECK: [1] 0

300
%{
#include "StdH.h"
%}
%{
struct Noisy { int v = 3; Noisy() { CPrintF("made\n"); } };
%}
class CT : CRationalEntity {
procedures:
  Main() {
    CPrintF("first\n");
    static Noisy s;
    autowait(0.05f);
    CPrintF("%d\n", s.v);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] first
// CHECK: [0] made
// CHECK: [1] 3

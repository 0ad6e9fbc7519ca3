300
%{
#include "StdH.h"
%}
%{
namespace A { int f(int) { return 1; } int g(int) { return 1; } }
int f(double) { return 2; }
%}
class CT : CRationalEntity {
procedures:
  Main() {
    using A::f, A::g;
    autowait(0.05f);
    CPrintF("%d\n", f(1));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] 1

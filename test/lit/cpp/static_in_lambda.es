300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    const char *str = "a";
    constexpr auto Next = [] { static INDEX n = 0; return ++n; };
    CPrintF("%s %d\n", str, Next());
    autowait(0.05f);
    CPrintF("%d\n", Next());
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// CHECK: [0] a 1
// CHECK: [1] 2

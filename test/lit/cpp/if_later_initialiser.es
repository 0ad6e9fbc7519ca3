300
%{
#include "StdH.h"
%}
%{
#ifdef NEVER
#define INIT(x)
#else
#define INIT(x) = x
#endif
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX a INIT(5);
    INDEX b
#ifdef NEVER
#else
      = 6
#endif
    ;
    autowait(0.05f);
    CPrintF("%d %d\n", a, b);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// CHECK: [1] 5 6

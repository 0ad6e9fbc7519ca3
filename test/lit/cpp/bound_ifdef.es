300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX a[] = {1,
    #ifdef NOPE
     2,
    #endif
     3};
    autowait(0.05f);
    CPrintF("%d\n", (int)(sizeof(a)/sizeof(a[0])));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'bound_ifdef.es:14:.* error: .*local-lost'
// CHECK: [1] 2

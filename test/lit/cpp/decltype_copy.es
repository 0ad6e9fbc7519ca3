300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX a = 1;
    autowait(0.05f);
    decltype(a) b = a;
    b++;
    CPrintF("%d %d\n", a, b);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'decltype_copy.es:10:.* error: .*local-lost'
// CHECK: [1] 1 2

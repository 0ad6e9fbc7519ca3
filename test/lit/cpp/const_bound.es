300
%{
#include "StdH.h"
%}
%{
#define SIZE 2
%}
class CT : CRationalEntity {
procedures:
  Main() {
    const INDEX N = SIZE * 2;
    INDEX a[N] = {1};
    autowait(0.05f);
    CPrintF("%d\n", a[0]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'const_bound.es:14:.* error: .*local-lost'
// CHECK: [1] 1

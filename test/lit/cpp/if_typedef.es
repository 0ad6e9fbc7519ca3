300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    #ifdef NOPE
    typedef INDEX T;
    #else
    typedef FLOAT T;
    #endif
    T x = 1.5f;
    autowait(0.05f);
    CPrintF("%g\n", (double)x);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'if_typedef.es:15:.* error: .*local-lost'
// CHECK: [1] 1.5

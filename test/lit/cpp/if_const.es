300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    #ifdef NOPE
    const INDEX N = 5;
    #else
    const INDEX N = 7;
    #endif
    autowait(0.05f);
    CPrintF("%d\n", N);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: ecc --target=se1 -o %t %s
// RUN: not %cxx -w -fsyntax-only -I %t -I %root/test/se1_stand_in %t/if_const.cpp 2>&1 | grep 'if_const.es:14:.*does not survive'
// CHECK: [1] 7

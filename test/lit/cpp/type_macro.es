300
%{
#include "StdH.h"
%}
%{
#define REAL float
%}
class CT : CRationalEntity {
procedures:
  Main() {
    REAL n = 3;
    autowait(0.05f);
    CPrintF("%g\n", n);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'type_macro.es:13:.* error: .*local-lost'
// CHECK: [1] 3

300
%{
#include "StdH.h"
#include "Inputs/twice.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX n = 4;
    autowait(0.05f);
    CPrintF("%d\n", TWICE);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'use_header_macro.es:11:.* error: .*local-rebinds'
// CHECK: [1] 8

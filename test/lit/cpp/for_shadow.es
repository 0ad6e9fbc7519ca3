300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX step = 10;
    for (INDEX i = 0; INDEX step = i < 3; i += step) {
      autowait(0.05f);
      CPrintF("%d\n", i);
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'for_shadow.es:9:.* error: .*local-lost'
// CHECK: [1] 0
// CHECK: [2] 1
// CHECK: [3] 2

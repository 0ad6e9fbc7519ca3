300
%{
#include "StdH.h"
%}
%{
INDEX Helper(INDEX i) { return i; }
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX Helper(INDEX);
    autowait(0.05f);
    CPrintF("%d\n", Helper(2));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] 2

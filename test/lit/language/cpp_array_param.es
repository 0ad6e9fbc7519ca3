// An array parameter.
1172
%{
#include "StdH.h"
%}
class CArrayParam : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  INDEX First(INDEX ai[2]) { return ai[0]; }
procedures:
  Main() {
    INDEX ai[2]; ai[0] = 4;
    CPrintF("%d\n", First(ai));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 4

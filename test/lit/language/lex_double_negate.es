// Negating twice.
1143
%{
#include "StdH.h"
%}
class CDoubleNegate : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    INDEX b = 2;
    INDEX a = - -b;
    CPrintF("%d %d\n", a, b);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2 2

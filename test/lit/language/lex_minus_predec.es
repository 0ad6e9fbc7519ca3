// Subtracting a pre-decremented value.
1145
%{
#include "StdH.h"
%}
class CMinusPredec : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    INDEX a = 5, b = 2;
    INDEX c = a - --b;
    CPrintF("%d %d %d\n", a, b, c);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 5 1 4

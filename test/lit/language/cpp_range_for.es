// A range-based for loop.
1186
%{
#include "StdH.h"
%}
class CRangeFor : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    INDEX ai[2]; ai[0] = 1; ai[1] = 2;
    for (INDEX i : ai) { CPrintF("%d\n", i); }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 1
// CHECK: [0] 2

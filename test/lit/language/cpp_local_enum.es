// A local enum.
1188
%{
#include "StdH.h"
%}
class CLocalEnum : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    enum { LIMIT = 3 };
    CPrintF("%d\n", (INDEX)LIMIT);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 3

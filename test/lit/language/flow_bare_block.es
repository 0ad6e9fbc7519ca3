// A wait inside a bare block.
1021
%{
#include "StdH.h"
%}
class CBareBlock : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    {
      autowait(0.1f);
      CPrintF("inside\n");
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] inside
// CHECK: [2] after

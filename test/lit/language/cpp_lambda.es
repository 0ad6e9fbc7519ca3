// A lambda held in a local.
1182
%{
#include "StdH.h"
%}
class CLambda : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    auto twice = [](INDEX i) { return i * 2; };
    CPrintF("%d\n", twice(2));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 4

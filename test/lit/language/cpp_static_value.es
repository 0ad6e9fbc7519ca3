// A static member function returning a value.
1178
%{
#include "StdH.h"
%}
class CStaticValue : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  static INDEX One(void) { return 1; }
procedures:
  Main() {
    CPrintF("%d\n", One());
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 1

// An unnamed parameter.
1173
%{
#include "StdH.h"
%}
class CUnnamedParam : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  INDEX One(INDEX) { return 1; }
procedures:
  Main() {
    CPrintF("%d\n", One(0));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 1

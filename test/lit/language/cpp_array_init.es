// An array with an initialiser list.
1164
%{
#include "StdH.h"
%}
class CArrayInit : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    INDEX ai[] = { 1, 2, 3 };
    CPrintF("%d\n", ai[2]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 3

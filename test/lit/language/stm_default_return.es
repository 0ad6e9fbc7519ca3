// A default label followed directly by return.
1016
%{
#include "StdH.h"
%}
class CDefaultReturn : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  INDEX Pick(INDEX i) {
    switch (i) { case 1: return 7; default: return 9; }
  }
procedures:
  Main() {
    CPrintF("%d\n", Pick(5));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 9

// A hexadecimal colour with a suffix.
1135
%{
#include "StdH.h"
%}
class CSuffixUl : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("%lx\n", 0xFF00FFUL);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ff00ff

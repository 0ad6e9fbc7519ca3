// A type of two words.
1174
%{
#include "StdH.h"
%}
class CUnsignedParam : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  unsigned int Same(unsigned int u) { return u; }
procedures:
  Main() {
    CPrintF("%u\n", Same(2));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2

// A class that leaves out its empty components section.
1109
%{
#include "StdH.h"
%}
class COmitSection : CRationalEntity {
name "Case";
thumbnail "";
properties:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

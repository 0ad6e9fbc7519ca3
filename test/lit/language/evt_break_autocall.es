// An autocall whose event name is on the next line.
1070
%{
#include "StdH.h"
%}
class CBreakAutocall : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() { return EReturn(); }
  Main() {
    autocall Step()
      EReturn;
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

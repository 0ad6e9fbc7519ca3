// An otherwise handler that names its event.
1055
%{
#include "StdH.h"
%}
class COtherwiseNamed : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait() {
      otherwise (CEntityEvent ee) : {
        if (ee.ee_slEvent == EVENTCODE_EBegin) { CPrintF("begin\n"); }
        stop;
      }
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] begin

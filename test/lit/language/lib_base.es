// Base class for the override cases.
900
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class CBase : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_iBase = 0,
components:
functions:
procedures:
  Start() { jump Step(ETick()); }
  Step(ETick eTick) { CPrintF("base step\n"); return; }
  Rest() { CPrintF("base rest\n"); return; }
  Main() {
    jump Step(ETick());
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] base step

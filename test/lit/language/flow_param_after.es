// The procedure parameter read after a wait.
1040
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class CParamAfter : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Show(ETick eTick) {
    autowait(0.1f);
    CPrintF("%d\n", eTick.iValue);
    return;
  }
  Main() {
    jump Show(ETick());
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=SE1 --implicit-check-not=error: --implicit-check-not=warning:
// SE1: flow_param_after.es:16:21: error: event 'eTick' does not survive the wait: the se1 target keeps no locals; make it a property [local-lost]
// CHECK: [2] 0

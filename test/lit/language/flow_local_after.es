// A local read after a wait.
1034
%{
#include "StdH.h"
%}
class CLocalAfter : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    INDEX iCount = 3;
    autowait(0.1f);
    CPrintF("%d\n", iCount);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=SE1 --implicit-check-not=error: --implicit-check-not=warning:
// SE1: flow_local_after.es:16:21: error: local 'iCount' does not survive the wait: the se1 target keeps no locals; make it a property [local-lost]
// CHECK: [2] 3

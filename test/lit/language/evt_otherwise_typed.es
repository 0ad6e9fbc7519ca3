// An otherwise handler given a specific event type.
1056
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class COtherwiseTyped : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait() {
      otherwise (ETick) : { CPrintF("fired\n"); stop; }
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_otherwise_typed.es:16:18: warning: 'otherwise' takes every event, so this type is ignored; did you mean 'on (ETick)'? [-Wotherwise-type]
// CHECK: [0] fired

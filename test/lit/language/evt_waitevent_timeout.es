// A timed waitevent whose event never comes.
1063
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class CWaiteventTimeout : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("before\n");
    waitevent(0.1f) ETick;
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_waitevent_timeout.es:16:15: warning: this is no timeout: the ETimer goes to the callers, and ETick does not cancel it; use 'wait' with a handler for ETimer [-Wuseless-timeout]
// CHECK: [0] before

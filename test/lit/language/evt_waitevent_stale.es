// A timed waitevent that ends early leaves its timer running.
1064
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class CWaiteventStale : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() {
    autowait(0.1f); SendEvent(ETick());
    waitevent(0.5f) ETick;
    return EReturn();
  }
  Main() {
    wait() {
      on (EBegin) : { call Step(); }
      on (EReturn) : { CPrintF("returned\n"); resume; }
      on (ETimer) : { CPrintF("stray timer\n"); stop; }
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_waitevent_stale.es:16:15: warning: this is no timeout: the ETimer goes to the callers, and ETick does not cancel it; use 'wait' with a handler for ETimer [-Wuseless-timeout]
// CHECK: [2] returned
// CHECK: [12] stray timer

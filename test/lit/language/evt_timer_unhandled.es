// A timed wait with no handler for its timer.
1065
%{
#include "StdH.h"
%}
class CTimerUnhandled : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait(0.1f) {
      on (EBegin) : { CPrintF("begin\n"); resume; }
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_timer_unhandled.es:14:10: warning: this timed wait has no handler for ETimer, so the time does not end it; add 'on (ETimer) : { stop; }' [-Wuseless-timeout]
// DIAG: evt_timer_unhandled.es:17:5: warning: this code never runs [-Wunreachable-code]
// CHECK: [0] begin

// A break inside a handler of a wait that sits in a loop.
1030
%{
#include "StdH.h"
%}
class CBreakHandler : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    while (TRUE) {
      wait(0.1f) {
        on (EBegin) : { resume; }
        on (ETimer) : { CPrintF("timer\n"); break; }
      }
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: flow_break_handler.es:17:45: warning: 'break' only ends the handler, like 'resume'; it does not leave the loop around the wait [-Wbreak-in-handler]
// DIAG: flow_break_handler.es:20:5: warning: this code never runs [-Wunreachable-code]
// CHECK: [2] timer

// A handler that ends without stop, resume or pass.
1045
%{
#include "StdH.h"
%}
class CHandlerFalloff : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait(0.1f) {
      on (EBegin) : { resume; }
      on (ETimer) : { CPrintF("timer\n"); }
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_handler_falloff.es:16:7: warning: this handler can reach its end, which acts as 'resume'; say 'resume', 'stop' or 'pass' [-Whandler-falls-off]
// DIAG: evt_handler_falloff.es:18:5: warning: this code never runs [-Wunreachable-code]
// CHECK: [2] timer

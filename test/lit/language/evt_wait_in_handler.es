// A wait nested in a handler.
1053
%{
#include "StdH.h"
%}
class CWaitInHandler : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait() {
      on (EBegin) : {
        autowait(0.1f);
        stop;
      }
      on (ETimer) : { stop; }
    }
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_wait_in_handler.es:16:9: error: cannot wait inside a handler; 'call' a procedure that waits, or 'stop' and wait afterwards [misplaced-wait]

// A stop in a procedure that has no wait.
1047
%{
#include "StdH.h"
%}
class CStopNoWait : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("before\n");
    stop;
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_stop_no_wait.es:15:5: error: 'stop' outside a wait handler [-Wstray-verdict]

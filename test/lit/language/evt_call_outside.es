// A call outside any wait.
1052
%{
#include "StdH.h"
%}
class CCallOutside : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Other() { return; }
  Main() {
    call Other();
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_call_outside.es:15:5: error: 'call' outside a wait handler; use 'autocall' to come back here, or 'jump' not to [misplaced-statement]

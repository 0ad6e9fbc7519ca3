// Two procedures with one name.
1068
%{
#include "StdH.h"
%}
class CDupProc : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() { return; }
  Step() { return; }
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_dup_proc.es:14:3: error: duplicate procedure 'Step' [duplicate-name]

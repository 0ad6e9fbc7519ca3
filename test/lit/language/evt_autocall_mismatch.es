// An autocall that expects an event its callee never returns.
1062
%{
#include "StdH.h"
%}
class CAutocallMismatch : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() { CPrintF("step\n"); return; }
  Main() {
    autocall Step() EReturn;
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_autocall_mismatch.es:15:21: warning: 'Step' only returns EVoid, so this autocall, which waits for EReturn, never resumes [-Wautocall-never-resumes]
// CHECK: [0] step

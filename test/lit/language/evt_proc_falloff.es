// A procedure that ends without return or jump.
1046
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class CProcFalloff : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    autowait(0.1f);
    CPrintF("tail\n");
    if (m_i++ < 2) { SendEvent(ETick()); }
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: evt_proc_falloff.es:19:3: warning: 'Main' can reach its end, and then its last part runs again on every event; end it with 'return' or 'jump' [-Wprocedure-falls-off]
// CHECK: [2] tail
// CHECK: [2] tail
// CHECK: [2] tail

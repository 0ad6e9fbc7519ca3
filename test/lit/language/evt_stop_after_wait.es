// A stop placed after a finished wait.
1048
%{
#include "StdH.h"
%}
class CStopAfterWait : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    autowait(0.1f);
    CPrintF("after wait\n");
    if (m_i == 0) { stop; }
    CPrintF("end\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_stop_after_wait.es:17:21: error: 'stop' outside a wait handler [-Wstray-verdict]

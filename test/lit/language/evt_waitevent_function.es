// A waitevent inside an ordinary function.
1054
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
class CWaiteventFunction : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  void Pause(void) {
    waitevent() ETick;
  }
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_waitevent_function.es:14:5: error: 'waitevent' in a function; only procedures have states [misplaced-statement]

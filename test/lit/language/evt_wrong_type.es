// A procedure entered with the wrong event type.
1060
%{
#include "StdH.h"
%}
event ETick { INDEX iValue, };
event ESpeed { FLOAT fValue, };
class CWrongType : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Show(ETick eTick) { CPrintF("%d\n", eTick.iValue); return; }
  Main() {
    ESpeed eSpeed;
    eSpeed.fValue = 1.0f;
    jump Show(eSpeed);
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_wrong_type.es:19:15: error: 'Show' takes ETick, but is given ESpeed [-Wwrong-event]

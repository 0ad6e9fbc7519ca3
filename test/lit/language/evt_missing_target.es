// A jump to a misspelt procedure.
1067
%{
#include "StdH.h"
%}
class CMissingTarget : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() { return; }
  Main() {
    jump Stpe();
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_missing_target.es:15:10: error: 'CMissingTarget' has no procedure 'Stpe'; did you mean 'Step'? [-Wunknown-procedure]

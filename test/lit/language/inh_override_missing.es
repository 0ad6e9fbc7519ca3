// An override of a procedure the base class lacks.
1077
%{
#include "StdH.h"
%}
uses "lib_base";
class COverrideMissing : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Mine(ETick eTick) : CBase::Stpe { return; }
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// with: lib_base
// RUN: not ecc check --target=native -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: inh_override_missing.es:14:30: error: 'CBase' has no procedure 'Stpe'; did you mean 'Step'? [-Wunknown-procedure]

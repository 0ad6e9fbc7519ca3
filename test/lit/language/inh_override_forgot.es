// A procedure named like a base one, without the override clause.
1079
%{
#include "StdH.h"
%}
uses "lib_base";
class COverrideForgot : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step(ETick eTick) { CPrintF("derived\n"); return; }
  Main() {
    jump CBase::Start();
  }
};

// with: lib_base
// RUN: ecc check --target=native -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: inh_override_forgot.es:14:3: warning: 'Step' does not override 'CBase::Step', since only a clause does; add ': CBase::Step' [-Whides-procedure]
// CHECK: [0] base step

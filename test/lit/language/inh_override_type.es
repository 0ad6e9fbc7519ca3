// An override that takes a different event from the procedure it replaces.
1078
%{
#include "StdH.h"
%}
uses "lib_base";
event ESpeed { FLOAT fValue, };
class COverrideType : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Mine(ESpeed eSpeed) : CBase::Step { CPrintF("entered\n"); return; }
  Main() {
    jump CBase::Start();
  }
};

// with: lib_base
// RUN: not ecc check --target=native -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: inh_override_type.es:15:3: error: this override takes ESpeed, but 'CBase::Step' takes ETick [-Wwrong-event]

// Control: an override reached from the base class.
1076
%{
#include "StdH.h"
%}
uses "lib_base";
class COverrideOk : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Mine(ETick eTick) : CBase::Step { CPrintF("derived\n"); return; }
  Main() {
    jump CBase::Start();
  }
};

// with: lib_base
// RUN: ecc check --target=native -I %S/Inputs %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 -I %S/Inputs %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] derived

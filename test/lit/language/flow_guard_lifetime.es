// A local object whose scope contains a wait.
1042
%{
#include "StdH.h"
%}
%{
struct Guard { ~Guard() { CPrintF("released\n"); } };
%}
class CGuardLifetime : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    Guard guard;
    CPrintF("before\n");
    autowait(0.1f);
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | grep "'guard' is destroyed at the wait.*Wlocal-guard"
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | grep Wlocal-guard
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] before
// CHECK: [0] released
// CHECK: [2] after

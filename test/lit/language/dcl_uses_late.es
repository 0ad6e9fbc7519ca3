// A uses line after an event.
1110
%{
#include "StdH.h"
%}
event EPing { };
uses "lib_base";
class CUsesLate : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// with: lib_base
// RUN: ecc check --target=native -I %S/Inputs %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 -I %S/Inputs %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

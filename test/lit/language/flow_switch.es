// Waits inside switch cases, with fall-through.
1022
%{
#include "StdH.h"
%}
class CSwitch : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    switch (m_i) {
      case 0: autowait(0.1f); CPrintF("zero\n");
      case 1: autowait(0.1f); CPrintF("one\n"); break;
      case 2: CPrintF("wrong\n"); break;
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] zero
// CHECK: [4] one
// CHECK: [4] after

// The lines of an #if around a case label stay together, though the switch is split at its waits.
// RUN: %native --ticks=100 | %exactly
// RUN: %se1 --ticks=100 | %exactly
// RUN: sed 's/break; .. falls//' %s > %t.es && not ecc check %t.es 2>&1 | FileCheck %s --check-prefix=FALLS
// FALLS: error: a label under '#if' cannot stand here in a switch that waits
1
%{
#include "StdH.h"
#define WITH
%}
class CCases : CRationalEntity {
properties:
  1 INDEX m_i = 0,
procedures:
  Main() {
    for (m_i = 0; m_i < 6; m_i++) {
      switch (m_i) {
      case 0: autowait(0.05f); CPrintF("zero\n"); break; // falls
#ifdef WITH
      case 1: CPrintF("one\n"); break;
#endif
      case 2: autowait(0.05f); CPrintF("two\n"); break;
#ifdef WITHOUT
      case 3: CPrintF("three\n"); break;
#endif
      default: autowait(0.05f); CPrintF("other\n"); continue;
#ifdef WITH
      case 4:
#endif
      case 5: CPrintF("late\n");
      }
    }
    return;
  }
};
// CHECK: [1] zero
// CHECK: [1] one
// CHECK: [2] two
// CHECK: [3] other
// CHECK: [3] late
// CHECK: [3] late

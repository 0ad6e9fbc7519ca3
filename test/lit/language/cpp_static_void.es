// A static member function returning void.
1177
%{
#include "StdH.h"
%}
class CStaticVoid : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  static void Show(void) { CPrintF("ok\n"); }
procedures:
  Main() {
    Show();
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

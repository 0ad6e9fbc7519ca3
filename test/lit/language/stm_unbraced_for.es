// A for loop without braces.
1002
%{
#include "StdH.h"
%}
class CUnbracedFor : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    for (INDEX i = 0; i < 2; i++) CPrintF("turn\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] turn
// CHECK: [0] turn

300
%{
#include "StdH.h"
%}
%{
#define state 1
#define code 2
#define sleep 3
#define turn 4
%}
class CT : CRationalEntity {
procedures:
  Main() {
    autowait(0.05f);
    CPrintF("%d\n", state + code + sleep + turn);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] 10

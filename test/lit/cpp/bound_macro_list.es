300
%{
#include "StdH.h"
%}
%{
#define DELAYS 1, 2, 3
%}
class CT : CRationalEntity {
procedures:
  Main() {
    FLOAT delays[] = {DELAYS};
    for (INDEX i = 0; i < ARRAYCOUNT(delays); i++) { autowait(0.05f); CPrintF("%g\n", delays[i]); }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'bound_macro_list.es:12:.* error: .*local-lost'
// CHECK: [1] 1
// CHECK: [2] 2
// CHECK: [3] 3

300
%{
#include "StdH.h"
%}
%{
#define CONST const
%}
class CT : CRationalEntity {
procedures:
  Main() {
    CONST INDEX a = 1;
    autowait(0.05f);
    CPrintF("%d\n", a);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'unseen_macro_const.es:13:.* error: .*local-lost'
// CHECK: [1] 1

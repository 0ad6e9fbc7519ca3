300
%{
#include "StdH.h"
%}
%{
typedef INDEX Row[3];
%}
class CT : CRationalEntity {
procedures:
  Main() {
    Row r = {1,2,3};
    autowait(0.05f);
    CPrintF("%d\n", r[2]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'type_array_alias.es:13:.* error: .*local-lost'
// CHECK: [1] 3

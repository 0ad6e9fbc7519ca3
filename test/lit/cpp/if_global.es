300
%{
#include "StdH.h"
%}
%{
static INDEX count = 1;
%}
class CT : CRationalEntity {
procedures:
  Main() {
    #ifdef NOPE
    INDEX count = 5;
    #endif
    autowait(0.05f);
    CPrintF("%d\n", count);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] 1

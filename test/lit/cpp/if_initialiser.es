300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX count =
    #ifdef NOPE
     4;
    #else
     5;
    #endif
    autowait(0.05f);
    CPrintF("%d\n", count);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'if_initialiser.es:15:.* error: .*local-lost'
// CHECK: [1] 5

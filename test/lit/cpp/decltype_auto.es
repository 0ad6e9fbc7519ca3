300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
properties:
  1 INDEX m_i = 2,
procedures:
  Main() {
    const INDEX n = m_i;
    autowait(0.05f);
    decltype(auto) copy = n;
    CPrintF("%d %d\n", copy, &copy == &n);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// CHECK: [1] 2 0

300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
properties:
  { INDEX *m_p; }
procedures:
  Main() {
    INDEX a[3] = {1,2,3};
    m_p = a;
    autowait(0.05f);
    CPrintF("%d\n", m_p[0]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | grep 'dangle_array.es:11:.* warning: .*local-address'
// CHECK: [1] 1

300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
properties:
  { INDEX *m_p; }
functions:
  void Watch(INDEX &n) { m_p = &n; }
procedures:
  Main() {
    INDEX n = 5;
    Watch(n);
    autowait(0.05f);
    CPrintF("%d\n", *m_p);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | grep 'dangle_ref_arg.es:13:.* warning: .*local-address'
// CHECK: [1] 5

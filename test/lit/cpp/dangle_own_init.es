300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
properties:
  { INDEX *m_p; }
functions:
  INDEX Reg(INDEX *p) { m_p = p; return 1; }
procedures:
  Main() {
    INDEX a = Reg(&a);
    autowait(0.05f);
    a = 7;
    CPrintF("%d\n", *m_p);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | grep 'dangle_own_init.es:12:.* warning: .*local-address'
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'dangle_own_init.es:14:.* error: .*local-lost'

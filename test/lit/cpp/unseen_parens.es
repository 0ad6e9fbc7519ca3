300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
properties:
  1 INDEX m_i = 1,
procedures:
  Main() {
    INDEX (m_i) = 5;
    autowait(0.05f);
    CPrintF("%d\n", m_i);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'unseen_parens.es:12:.* error: .*local-rebinds'
// CHECK: [1] 5

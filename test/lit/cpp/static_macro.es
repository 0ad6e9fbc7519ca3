300
%{
#include "StdH.h"
%}
%{
#define CURRENT m_i
%}
class CT : CRationalEntity {
properties:
  1 INDEX m_i = 1,
procedures:
  Main() {
    m_i = 5;
    static INDEX s = CURRENT;
    autowait(0.05f);
    CPrintF("%d\n", s);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] 5

// A property default that is an expression.
1099
%{
#include "StdH.h"
%}
class CDefaultExpr : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 2 * 3,
components:
functions:
procedures:
  Main() {
    CPrintF("%d\n", m_i);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 6

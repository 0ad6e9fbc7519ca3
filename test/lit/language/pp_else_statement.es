// A directive between else and its statement.
1194
%{
#include "StdH.h"
%}
class CElseStatement : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    if (m_i == 1) { CPrintF("wrong\n"); } else
#if 1
    { CPrintF("ok\n"); }
#endif
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

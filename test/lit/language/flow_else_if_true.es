// Control: the customary rewrite of a waiting else branch.
1020
%{
#include "StdH.h"
%}
class CElseIfTrue : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    if (m_i == 1) {
      CPrintF("wrong\n");
    } else if (TRUE) {
      autowait(0.1f);
      CPrintF("else\n");
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [2] else
// CHECK: [2] after

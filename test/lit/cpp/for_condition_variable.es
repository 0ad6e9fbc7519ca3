700
%{
#include "StdH.h"
%}
class CTally : CRationalEntity {
properties:
  1 INDEX m_ctLeft = 4,
  2 INDEX iCoins = 100,
  3 INDEX m_iPurse = 0,
functions:
  INDEX Draw(void) { return --m_ctLeft; }
procedures:
  Main() {
    for (; INDEX iCoins = Draw(); m_iPurse += iCoins) { autowait(0.05f); }
    CPrintF("%d\n", m_iPurse);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'for_condition_variable.es:14:.* error: .*local-rebinds'
// CHECK: [3] 6

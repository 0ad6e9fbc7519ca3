300
%{
#include "StdH.h"
%}
%{
#include <type_traits>
%}
class CT : CRationalEntity {
properties:
  1 INDEX m_i = 100,
procedures:
  Main() {
    std::conditional_t<sizeof(INDEX) == 4 || false, INDEX, FLOAT> m_i = 3;
    autowait(0.05f);
    CPrintF("%d\n", m_i);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// CHECK: [1] 3

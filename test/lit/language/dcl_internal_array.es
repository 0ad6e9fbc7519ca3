// An array among the non-saved members.
1108
%{
#include "StdH.h"
%}
class CInternalArray : CRationalEntity {
name "Case";
thumbnail "";
properties:
  { INDEX m_aiSlots[4]; }
components:
functions:
procedures:
  Main() {
    m_aiSlots[1] = 4;
    CPrintF("%d\n", m_aiSlots[1]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 4

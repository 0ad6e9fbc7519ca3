300
%{
#include "StdH.h"
%}
%{
#define SLOTS 4
#if 1
#undef SLOTS
#define SLOTS 8
#endif
%}
class CT : CRationalEntity {
properties:
  { INDEX m_a[SLOTS]; }
procedures:
  Main() {
    CPrintF("%d %d\n", (int)(sizeof(m_a)/sizeof(m_a[0])), SLOTS);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 8 8

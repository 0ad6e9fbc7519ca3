300
%{
#include "StdH.h"
%}
%{
static int Helper() { return 3; }
struct Inv { int Get() { return Helper(); } };
%}
class CT : CRationalEntity {
properties:
  { Inv m_v; }
procedures:
  Main() {
    CPrintF("%d\n", m_v.Get());
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 3

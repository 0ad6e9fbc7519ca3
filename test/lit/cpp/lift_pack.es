300
%{
#include "StdH.h"
%}
%{
#pragma pack(push, 1)
struct Hdr { char c; int i; };
#pragma pack(pop)
%}
class CT : CRationalEntity {
properties:
  { Hdr m_h; }
procedures:
  Main() {
    CPrintF("%d\n", (int)sizeof(m_h));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 5

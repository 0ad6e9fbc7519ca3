300
%{
#include "StdH.h"
%}
%{
template <class T> struct Cap { static const int n = 1; };
template <> struct Cap<float> { static const int n = 8; };
%}
class CT : CRationalEntity {
properties:
  { INDEX m_a[Cap<float>::n]; }
procedures:
  Main() {
    CPrintF("%d\n", (int)(sizeof(m_a)/sizeof(m_a[0])));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 8

300
%{
#include "StdH.h"
static const char *Kind(INDEX &) { return "variable"; }
static const char *Kind(const INDEX &) { return "constant"; }
%}
class CT : CRationalEntity {
properties:
  1 INDEX m_i = 0,
procedures:
  Main() {
    INDEX n = 4;
    static const INDEX s = n + 1;
    m_i = n;
    autowait(0.05f);
    CPrintF("%s %d\n", Kind(s), s);
    return;
  }
};

// RUN: %native --ticks=100 | %exactly
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [1] constant 5

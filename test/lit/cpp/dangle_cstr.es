300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
properties:
  { const char *m_p; }
procedures:
  Main() {
    CTString s = "a fairly long string that lives on the heap";
    m_p = s;
    autowait(0.05f);
    CPrintF("%d\n", m_p[0]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | grep 'dangle_cstr.es:11:.* warning: .*local-address'
// CHECK: [1] 97

// A call through a member pointer.
1149
%{
#include "StdH.h"
%}
class CMemberPointer : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    INDEX CMemberPointer::*pi = &CMemberPointer::m_i;
    CPrintF("%d\n", this->*pi);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 0

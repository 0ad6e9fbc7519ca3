// Two distinct property ids written in hexadecimal.
1096
%{
#include "StdH.h"
%}
class CHexProperty : CRationalEntity {
name "Case";
thumbnail "";
properties:
  0x10 INDEX m_i = 0,
  0x11 INDEX m_j = 0,
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

// Property 255 in a class that is not predictable.
1092
%{
#include "StdH.h"
%}
class CPlain255 : CRationalEntity {
name "Case";
thumbnail "";
properties:
  255 INDEX m_i = 0,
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

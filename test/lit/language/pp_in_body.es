// A conditional section inside a procedure.
1189
%{
#include "StdH.h"
%}
class CInBody : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
#if 0
    CPrintF("wrong\n");
#else
    CPrintF("ok\n");
#endif
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

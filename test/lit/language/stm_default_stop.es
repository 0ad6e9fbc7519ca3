// A default label followed directly by stop.
1017
%{
#include "StdH.h"
%}
class CDefaultStop : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    wait() {
      on (EBegin) : { switch (m_i) { case 1: resume; default: stop; } }
    }
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

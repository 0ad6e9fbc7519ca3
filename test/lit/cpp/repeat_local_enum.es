300
%{
#include "StdH.h"
%}
enum Glow { 0 GLOW_OFF "Off" };
class CT : CRationalEntity {
procedures:
  Main() {
    enum Glow { DIM = 0, BRIGHT = 1000 };
    Glow g = BRIGHT;
    autowait(0.05f);
    CPrintF("%d\n", (int)g);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'repeat_local_enum.es:12:.* error: .*local-lost'
// CHECK: [1] 1000

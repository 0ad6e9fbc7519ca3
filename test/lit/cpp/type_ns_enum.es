300
%{
#include "StdH.h"
%}
%{
namespace game { enum Mode { A, B }; }
%}
class CT : CRationalEntity {
procedures:
  Main() {
    game::Mode m = game::B;
    autowait(0.05f);
    CPrintF("%d\n", (int)m);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'type_ns_enum.es:13:.* error: .*local-lost'
// CHECK: [1] 1

300
%{
#include "StdH.h"
%}
%{
INDEX g_i = 0;
namespace ns { INDEX i = 0; }
%}
class CT : CRationalEntity {
procedures:
  Main() {
    for (INDEX iTurn = 0; iTurn < 2; iTurn++) {
      extern INDEX g_i;
      using ns::i;
      constexpr INDEX *pi = &::g_i;
      g_i = i = iTurn + 1;
      const INDEX a = g_i;
      const INDEX b = i;
      const INDEX c = *pi;
      autowait(0.05f);
      CPrintF("%d %d %d\n", a, b, c);
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// CHECK: [1] 1 1 1
// CHECK: [2] 2 2 2

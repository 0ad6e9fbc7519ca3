300
%{
#include "StdH.h"
#include <array>
#define SIZE 2
%}
class CT : CRationalEntity {
procedures:
  Main() {
    const INDEX N = SIZE * 2;
    autowait(0.05f);
    std::array<int, N> a{};
    CPrintF("%d\n", (int)a.size());
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'const_template_arg.es:12:.* error: .*local-lost'
// CHECK: [1] 4

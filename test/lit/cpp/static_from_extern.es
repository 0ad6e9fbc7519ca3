300
%{
#include "StdH.h"
%}
%{
INDEX g_i = 0;
const INDEX kSize = 3;
%}
class CT : CRationalEntity {
procedures:
  Main() {
    extern INDEX g_i;
    const char *str = "a";
    g_i = 7;
    static INDEX s = g_i;
    static const INDEX n = kSize;
    CPrintF("%s\n", str);
    autowait(0.05f);
    enum { SIZE = n };
    CPrintF("%d %d\n", s, (int)SIZE);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] a
// CHECK: [1] 7 3

// What needs no frame works on both targets: compile-time names, statics, names declared again, and locals whose
// uses no wait comes before.
// RUN: %native --ticks=100 | %exactly
// RUN: %se1 --ticks=100 | %exactly
1
%{
#include "StdH.h"
%}
%{
namespace units { const INDEX dozen = 12; }
%}
class CVisibleNames : CRationalEntity {
properties:
  1 INDEX m_i = 0,
procedures:
  Count() {
    using namespace units;
    using Count = INDEX;
    struct Pair { Count a, b; };
    enum { LIMIT = 2 };
    constexpr Count ctTwice = LIMIT * 2;
    static Count ctCalls = 0;
    m_i += 10;
    static INDEX iFirst = m_i;
    ctCalls++;
    autowait(0.05f);
    Pair pair = {ctTwice, dozen};
    CPrintF("%d %d, call %d, first %d\n", pair.a, pair.b, ctCalls, iFirst);
    return EReturn();
  }
  Search() {
    const char *strName = "found";
    if (m_i < 0) { autowait(0.05f); return EReturn(); }
    for (INDEX i = 0; i < 5; i++) {
      if (i < 2) continue;
      CPrintF("%s %d\n", strName, i);
      if (i == 3) { autowait(0.05f); break; }
    }
    switch (const char *strCase = "case"; m_i) {
    case 0: autowait(0.05f); break;
    default: CPrintF("%s\n", strCase);
    }
    return EReturn();
  }
  Main() {
    INDEX i = 1;
    CPrintF("%d\n", i);
    autocall Count() EReturn;
    FLOAT i = 2.5f;
    CPrintF("%g\n", i);
    autocall Count() EReturn;
    autocall Search() EReturn;
    return;
  }
};
// CHECK: [0] 1
// CHECK: [1] 4 12, call 1, first 10
// CHECK: [1] 2.5
// CHECK: [2] 4 12, call 2, first 10
// CHECK: [2] found 2
// CHECK: [2] found 3
// CHECK: [3] case

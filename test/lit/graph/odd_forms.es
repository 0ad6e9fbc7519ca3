// Control flow and names that are easy to misread.
// RUN: %native --ticks=100 | %exactly
1
%{
#include "StdH.h"
%}
%{
#define FOREVER for (;;)
#define TIMES(n) for (INDEX iTurn = 0; iTurn < n; iTurn++)
typedef INDEX Count;
%}
class COddForms : CRationalEntity {
properties:
  1 INDEX m_i = 0,
  2 INDEX features = Max<INDEX>(1, 2),
  3 FLOAT3D m_v = FLOAT3D{1, 2, 3},
  4 BOOL m_b = 1 < 2,
  5 INDEX m_j = [] { return 3; }(),
functions:
  INDEX wait(INDEX i) { return i; }
  void stop() { CPrintF("function\n"); }
procedures:
  name() {
    do do m_i++; while (m_i < 4); while (0);
    if (m_i == 0) if (m_i > 1) autowait(0.1f); else CPrintF("wrong\n"); else autowait(0.05f);
    FOREVER { if (++m_i > 5) break; }
    TIMES(2) if (iTurn > 0) CPrintF("%d %d %g %d %d\n", m_i, features, m_v(2), m_b, wait(m_j));
    stop();
    return EReturn();
  }
  Switches() {
    switch (m_i) {
    case 1 ? 6 : 0: autowait(0.05f); [[fallthrough]];
    case 'a': { INDEX k = 3; autowait(0.05f); CPrintF("case %d\n", k); } break;
    }
    for (m_i = 0;;) switch (m_i++) { case 0: autowait(0.05f); continue; default: return EReturn(); }
  }
  Types() {
    using Number = Count;
    Number n = 1;
    volatile INDEX iVolatile = 2;
    while (INDEX iLeft = 3 - n) { autowait(ClampDn(0.0f, _pTimer->TickQuantum)); CPrintF("%d %d\n", iLeft, iVolatile); n++; }
    return EReturn();
  }
  Main() {
    autocall name() EReturn;
    autocall Switches() EReturn;
    autocall Types() EReturn;
    waitevent() EBegin;
    CPrintF("a wait gets its own EBegin\n");
    return;
  }
};
// CHECK: [1] 6 2 2 1 3
// CHECK: [1] function
// CHECK: [3] case 3
// CHECK: [5] 2 2
// CHECK: [6] 1 2
// CHECK: [6] a wait gets its own EBegin

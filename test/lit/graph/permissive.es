// The fallbacks of --permissive are the same on both targets.
// flags: --permissive
// RUN: %native --ticks=100 | %exactly
// RUN: %se1 --ticks=100 | %exactly
// RUN: not ecc check %s
1
%{
#include "StdH.h"
%}
class CPermissive : CRationalEntity {
properties:
  1 INDEX m_i = 1,
  1 INDEX m_ctStops = 0,
functions:
  BOOL Taken(void) { resume; }
procedures:
  Child() {
    wait() { on (EBegin) : { return TRUE; } }
  }
  Earlier() {
    autowait(0.05f);
    CPrintF("after the earlier wait\n");
    if (m_ctStops++ == 0) { jump Stray(); }
    return EReturn();
  }
  Stray() {
    stop;
  }
  Main() {
    m_i * = 8 > > 1;
    m_i + +;
    if (m_i > = 5 | | m_i = = 0) { CPrintF("%d %d\n", m_i, Taken()); }
    autocall Earlier() EReturn;
    wait() {
      on (EBegin) : { call Child(); }
      otherwise (CEntityEvent ee) : { CPrintF("code %d\n", ee.ee_slEvent); stop; }
    }
    return;
  }
};
// CHECK: [0] 5 1
// CHECK: [1] after the earlier wait
// CHECK: [1] after the earlier wait
// CHECK: [1] code 1

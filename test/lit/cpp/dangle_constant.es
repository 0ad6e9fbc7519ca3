300
%{
#include "StdH.h"
%}
%{
const INDEX kSize = 2;
typedef const INDEX *Pointer;
struct Pod { INDEX i; BOOL Link(Pointer &pi) { pi = &i; return TRUE; } };
INDEX Five(void) { return 5; }
%}
class CT : CRationalEntity {
properties:
  { const INDEX *m_api[7]; }
functions:
  BOOL HandleEvent(const CEntityEvent &ee) {
    volatile char achStack[4000];
    for (volatile char &ch : achStack) { ch = 77; }
    return CRationalEntity::HandleEvent(ee);
  }
procedures:
  Main() {
    const INDEX aLiteral[] = {1, 2};
    constexpr INDEX iConstant = 3;
    const INDEX iLate = Five();
    const INDEX iBound = kSize + 2;
    INDEX aSized[kSize] = {6, 7};
    INDEX iCast = 8;
    Pod pod = {9};
    m_api[0] = aLiteral;
    m_api[1] = &iConstant;
    m_api[2] = &iLate;
    m_api[3] = &iBound;
    m_api[4] = aSized;
    m_api[5] = (Pointer)&iCast;
    static_assert(iBound == 4);
    if (pod.Link(m_api[6])) { goto linked; }
    CPrintF("not linked\n");
    linked:;
    autowait(0.05f);
    for (const INDEX *pi : m_api) { CPrintF("%d\n", *pi); }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// CHECK: [1] 1
// CHECK: [1] 3
// CHECK: [1] 5
// CHECK: [1] 4
// CHECK: [1] 6
// CHECK: [1] 8
// CHECK: [1] 9

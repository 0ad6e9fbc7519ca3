300
%{
#include "StdH.h"
%}
%{
#define SIZE_A 3
#define SIZE(x) SIZE_##x
#define COUNT 1
#pragma push_macro("COUNT")
#undef COUNT
#define COUNT 2
#pragma pop_macro("COUNT")
#define PACKED _Pragma("pack(push, 1)")
PACKED
struct Record {
  char ach[COUNT];
#if SIZE(A) == 3
  int i;
#endif
};
_Pragma("pack(pop)")
%}
class CT : CRationalEntity {
properties:
  { Record m_record; }
procedures:
  Main() {
    CPrintF("%d\n", (int)sizeof(m_record));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 5

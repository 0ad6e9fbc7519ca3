// A macro call whose argument ends in % just before a brace.
1150
%{
#include "StdH.h"
%}
%{
#define APPLY(a, op, b) ((a) op (b))
#define TEXT(x) #x
%}
class CPercentBrace : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    if (m_i == 0) { CPrintF("%d\n", APPLY(7, %, 4)); }
    CPrintF("%s\n", TEXT(50%{));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 3
// CHECK: [0] 50%{

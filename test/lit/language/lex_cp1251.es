// Control: cp1251 bytes in a comment and a string.
1161
%{
#include "StdH.h"
%}
class CCp1251 : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    // Пример я
    CPrintF("%d\n", (INDEX)sizeof("дая"));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 4

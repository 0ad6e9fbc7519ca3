// A conditional whose last operand starts with ::.
1147
%{
#include "StdH.h"
%}
%{
static INDEX iOther = 4;
%}
class CColonScope : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    CPrintF("%d\n", m_i ? 1 : ::iOther);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: ecc --target=se1 -o %t %s && %cxx -fsyntax-only -w -I %t -I %root/test/se1_stand_in %t/lex_colon_scope.cpp
// CHECK: [0] 4

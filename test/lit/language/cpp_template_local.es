// Control: a local with two template arguments.
1169
%{
#include "StdH.h"
%}
%{
template<class A, class B> struct Pair { };
%}
class CTemplateLocal : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    Pair<INDEX, FLOAT> pair;
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

// A parameter type with two template arguments.
1168
%{
#include "StdH.h"
%}
%{
template<class A, class B> struct Pair { };
%}
class CTemplateArgs : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  INDEX Size(Pair<INDEX, FLOAT> pair) { return 2; }
procedures:
  Main() {
    CPrintF("%d\n", Size(Pair<INDEX, FLOAT>()));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2

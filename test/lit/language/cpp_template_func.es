// A member function template.
1170
%{
#include "StdH.h"
%}
class CTemplateFunc : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  template<class T> T Twice(T t) { return t + t; }
procedures:
  Main() {
    CPrintF("%d\n", Twice(2));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 4

300
%{
#include "StdH.h"
%}
%{
#define NAME "hello"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    char t[] = NAME;
    autowait(0.05f);
    CPrintF("%d %s\n", (int)sizeof(t), t);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'bound_string_macro.es:13:.* error: .*local-lost'
// CHECK: [1] 6 hello

// A lambda passed as an argument.
1184
%{
#include "StdH.h"
%}
%{
template<class F> void Run(F f) { f(); }
%}
class CLambdaArg : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    Run([]() { CPrintF("ok\n"); });
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

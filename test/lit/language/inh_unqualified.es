// A jump to an inherited procedure without the class name.
1083
%{
#include "StdH.h"
%}
uses "lib_base";
class CUnqualified : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    jump Rest();
  }
};

// with: lib_base
// RUN: ecc check --target=native -I %S/Inputs %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 -I %S/Inputs %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] base rest

// A C++ mistake on the same line as a wait.
1073
%{
#include "StdH.h"
%}
class CLineAfterWait : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    autowait(0.1f); Undeclared();
    return;
  }
};

// RUN: not ecc run %s 2>&1 | FileCheck %s
// RUN: ecc --target=se1 -o %t %s
// RUN: not %cxx -fsyntax-only -I %t -I %root/test/se1_stand_in %t/evt_line_after_wait.cpp 2>&1 | FileCheck %s
// CHECK: evt_line_after_wait.es:14:{{[0-9]+}}: error:

// A misspelt name in a property default.
1100
%{
#include "StdH.h"
%}
class CDefaultTypo : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 BOOL m_b = TURE,
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc run %s 2>&1 | FileCheck %s
// RUN: ecc --target=se1 -o %t %s
// RUN: not %cxx -fsyntax-only -I %t -I %root/test/se1_stand_in %t/dcl_default_typo.cpp 2>&1 | FileCheck %s
// CHECK: dcl_default_typo.es:10:{{[0-9]+}}: error:

// A wait inside the body of a loop macro.
1025
%{
#include "StdH.h"
%}
%{
#define REPEAT(n) for (INDEX iRep = 0; iRep < (n); iRep++)
%}
class CMacroLoop : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    REPEAT(2) {
      autowait(0.1f);
    }
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: flow_macro_loop.es:17:5: error: cannot wait inside this macro's block, whose control flow ecc cannot see [misplaced-wait]

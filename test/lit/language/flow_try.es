// A wait inside a try block.
1026
%{
#include "StdH.h"
%}
class CTry : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    try {
      autowait(0.1f);
    } catch (char *strError) {
      CPrintF("caught\n");
    }
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: flow_try.es:15:7: error: cannot wait inside 'try' or 'catch', which cannot be entered again from outside [misplaced-wait]

// A pass inside an ordinary function.
1051
%{
#include "StdH.h"
%}
class CPassFunction : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  INDEX Value(void) {
    pass;
    return 7;
  }
procedures:
  Main() {
    CPrintF("%d\n", Value());
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_pass_function.es:13:5: error: 'pass' in a function; only procedures have states [-Wstray-verdict]

// A function that lacks its closing brace.
1103
%{
#include "StdH.h"
%}
class CMissingBrace : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
  void First(void) {
    m_i = 1;
  INDEX Second(void) { return 2; }
  INDEX Third(void) { return 3; }
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: dcl_missing_brace.es:13:20: error: this '{' is never closed [unbalanced-bracket]

// Two independent mistakes in one file.
1104
%{
#include "StdH.h"
%}
class CTwoErrors : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = ,
components:
functions:
procedures:
  Main() {
    m_i = (1;
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: dcl_two_errors.es:10:16: error: expected a default value after '=' [syntax]
// DIAG: dcl_two_errors.es:15:11: error: this '(' is never closed [unbalanced-bracket]

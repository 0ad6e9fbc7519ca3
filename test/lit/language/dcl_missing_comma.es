// A missing comma between properties.
1101
%{
#include "StdH.h"
%}
class CMissingComma : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0
  2 INDEX m_j = 0,
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: dcl_missing_comma.es:10:18: error: expected ',' after the property [syntax]

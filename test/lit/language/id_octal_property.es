// Property ids padded with a zero.
1097
%{
#include "StdH.h"
%}
class COctalProperty : CRationalEntity {
name "Case";
thumbnail "";
properties:
  8 INDEX m_i = 0,
  010 INDEX m_j = 0,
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
// DIAG: id_octal_property.es:11:3: error: property id 8 is already used (010 is octal) [-Wduplicate-id]

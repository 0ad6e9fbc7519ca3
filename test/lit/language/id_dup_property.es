// Two properties with one id.
1085
%{
#include "StdH.h"
%}
class CDupProperty : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
  1 INDEX m_j = 0,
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
// DIAG: id_dup_property.es:11:3: error: property id 1 is already used [-Wduplicate-id]

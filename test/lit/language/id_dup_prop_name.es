// Two properties with one name.
1087
%{
#include "StdH.h"
%}
class CDupPropName : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
  2 FLOAT m_i = 0.0f,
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
// DIAG: id_dup_prop_name.es:11:11: error: duplicate property 'm_i' [duplicate-name]

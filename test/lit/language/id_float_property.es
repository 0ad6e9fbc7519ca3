// A property id with a fraction.
1098
%{
#include "StdH.h"
%}
class CFloatProperty : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1.5 INDEX m_i = 0,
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
// DIAG: id_float_property.es:10:3: error: a property id must be an integer from 0 to 8388607 [bad-id]

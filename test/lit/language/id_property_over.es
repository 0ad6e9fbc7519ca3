// A property id above 255 lands in the range of the next class id.
899
%{
#include "StdH.h"
%}
uses "lib_base";
class CPropertyOver : CBase {
name "Case";
thumbnail "";
properties:
  257 INDEX m_iMine = 0,
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// with: lib_base
// RUN: not ecc check --target=native -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: id_property_over.es:11:3: warning: property id 257 is above 255, so it is also id 1 of class id 900 [-Wid-overflow]
// DIAG: id_property_over.es:11:3: error: property id 257 of class id 899 equals property id 1 of the base class 'CBase' (class id 900) [-Wduplicate-id]

// A derived class that reuses the id of its base.
900
%{
#include "StdH.h"
%}
uses "lib_base";
class CSameClassId : CBase {
name "Case";
thumbnail "";
properties:
  1 INDEX m_iMine = 0,
components:
functions:
procedures:
  A() { CPrintF("derived A\n"); return; }
  B() { CPrintF("derived B\n"); return; }
  C() { CPrintF("derived C\n"); return; }
  D() { CPrintF("derived D\n"); return; }
  Main() {
    jump CBase::Rest();
  }
};

// with: lib_base
// RUN: not ecc check --target=native -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: inh_same_class_id.es:2:1: error: class id 900 is already used by lib_base.es [-Wduplicate-file-id]
// DIAG: inh_same_class_id.es:11:3: error: property id 1 of class id 900 equals property id 1 of the base class 'CBase' (class id 900) [-Wduplicate-id]

// A local that hides a property and is read after a wait.
1035
%{
#include "StdH.h"
%}
class CLocalShadow : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    INDEX m_i = 3;
    autowait(0.1f);
    CPrintF("%d\n", m_i);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=SE1 --implicit-check-not=error: --implicit-check-not=warning:
// SE1: flow_local_shadow.es:17:21: error: local 'm_i' does not survive the wait, so the name would mean a member or a global here: the se1 target keeps no locals; make it a property [-Wlocal-rebinds]
// CHECK: [2] 3

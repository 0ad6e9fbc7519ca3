// A component id above 255.
1090
%{
#include "StdH.h"
%}
class CComponentOver : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
  300 sound SOUND_A "A.wav",
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: id_component_over.es:11:3: warning: component id 300 is above 255, so it is also id 44 of class id 1091 [-Wid-overflow]
// CHECK: [0] ok

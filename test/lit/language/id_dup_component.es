// Two components with one id.
1086
%{
#include "StdH.h"
%}
class CDupComponent : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
  1 sound SOUND_A "A.wav",
  1 sound SOUND_B "B.wav",
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: id_dup_component.es:12:3: error: component id 1 is already used [-Wduplicate-id]

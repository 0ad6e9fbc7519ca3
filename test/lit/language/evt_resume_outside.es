// A resume outside any wait.
1050
%{
#include "StdH.h"
%}
class CResumeOutside : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("before\n");
    resume;
    CPrintF("after\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_resume_outside.es:15:5: error: 'resume' outside a wait handler [-Wstray-verdict]
// DIAG: evt_resume_outside.es:16:5: warning: this code never runs [-Wunreachable-code]

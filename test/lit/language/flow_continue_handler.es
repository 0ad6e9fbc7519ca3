// A continue inside a handler of a wait that sits in a loop.
1031
%{
#include "StdH.h"
%}
class CContinueHandler : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    while (m_i < 2) {
      wait(0.1f) {
        on (EBegin) : { resume; }
        on (ETimer) : { m_i++; continue; }
      }
    }
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: flow_continue_handler.es:18:32: error: 'continue' cannot leave a handler; use 'stop' [misplaced-statement]

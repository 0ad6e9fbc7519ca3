// Two handlers for one event.
1057
%{
#include "StdH.h"
%}
class CDupHandler : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait() {
      on (EBegin) : { resume; }
      on (EBegin) : { stop; }
    }
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_dup_handler.es:16:7: error: duplicate handler for EBegin [duplicate-handler]

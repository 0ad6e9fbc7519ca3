// A handler for an event that does not exist.
1059
%{
#include "StdH.h"
%}
class CUnknownEvent : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    wait() {
      on (EBgein) : { stop; }
    }
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: evt_unknown_event.es:15:11: error: unknown event 'EBgein'; did you mean 'EBegin'? [-Wunknown-event]

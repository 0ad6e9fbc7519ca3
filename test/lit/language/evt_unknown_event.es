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
// DIAG: evt_unknown_event.es:15:11: error: unknown event 'EBgein'; did you mean 'EBegin'? [-Wunknown-event]
// On se1 the engine's headers could declare it, so the C++ compiler reports it.
// RUN: ecc --target=se1 -o %t %s
// RUN: not %cxx -fsyntax-only -I %t -I %root/test/se1_stand_in %t/evt_unknown_event.cpp 2>&1 | FileCheck %s
// CHECK: evt_unknown_event.es:15:{{[0-9]+}}: error:

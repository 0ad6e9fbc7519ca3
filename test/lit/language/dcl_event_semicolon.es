// Event members separated by semicolons.
1107
%{
#include "StdH.h"
%}
event ETick { INDEX iValue; };
class CEventSemicolon : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: dcl_event_semicolon.es:6:27: error: ';' in place of ',' needs the native target [native-only]

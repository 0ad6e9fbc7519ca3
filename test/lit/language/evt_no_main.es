// A concrete class whose entry procedure is misspelt.
1069
%{
#include "StdH.h"
%}
class CNoMain : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  main() { CPrintF("ok\n"); return; }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | count 0
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | count 0
// DIAG: evt_no_main.es:13:3: warning: 'CNoMain' has no 'Main', where an entity starts; did you mean it for 'main'? [-Wmissing-main]

// A procedure that names itself as the one it overrides.
1080
%{
#include "StdH.h"
%}
class COverrideSelf : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Step() : COverrideSelf::Step { CPrintF("ok\n"); return; }
  Main() {
    jump Step();
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: inh_override_self.es:13:27: error: a procedure cannot override itself; name one of a base class [-Wbad-override]

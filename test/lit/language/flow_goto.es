// A goto that crosses a wait.
1032
%{
#include "StdH.h"
%}
class CGoto : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    again: m_i++;
    autowait(0.1f);
    if (m_i < 2) { goto again; }
    CPrintF("after\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: flow_goto.es:17:20: error: this 'goto' crosses a wait; use a loop, or 'jump' to a procedure [goto-crosses-wait]

// A no-break space pasted into code.
1162
%{
#include "StdH.h"
%}
class CNbsp : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    m_i = 1;
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: lex_nbsp.es:15:10: error: character U+00A0 (a no-break space) cannot stand outside a comment or a string [stray-character]

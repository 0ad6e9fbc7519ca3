// A line comment that ends in a backslash.
1132
%{
#include "StdH.h"
%}
class CCommentSplice : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    // see Models\
    CPrintF("next line\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %se1 --ticks=100 | %exactly
// DIAG: lex_comment_splice.es:14:18: warning: backslash at the end of a // comment: the next line is still code here, though not in C++ [-Wcomment-splice]
// CHECK: [0] next line

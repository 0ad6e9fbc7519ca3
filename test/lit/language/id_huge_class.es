// A class id that does not fit in 32 bits.
4294967301
%{
#include "StdH.h"
%}
class CHugeClass : CRationalEntity {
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

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: id_huge_class.es:2:1: error: the file id, which is also the class id, must be an integer from 0 to 32767 [bad-id]

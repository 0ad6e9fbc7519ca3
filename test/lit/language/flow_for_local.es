// A wait inside a for loop counted by a local.
1024
%{
#include "StdH.h"
%}
class CForLocal : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    for (INDEX i = 0; i < 2; i++) {
      autowait(0.1f);
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | count 0
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=SE1 --implicit-check-not=error: --implicit-check-not=warning:
// SE1: flow_for_local.es:14:23: error: local 'i' does not survive the wait: the se1 target keeps no locals; make it a property [local-lost]

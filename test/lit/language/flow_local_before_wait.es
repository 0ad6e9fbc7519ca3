// A local read at the top of a waiting loop, before any wait has run.
1037
%{
#include "StdH.h"
%}
class CLocalBeforeWait : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    INDEX iLimit = 2;
    while (m_i < iLimit) {
      autowait(0.1f);
      m_i++;
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | count 0
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=SE1 --implicit-check-not=error: --implicit-check-not=warning:
// SE1: flow_local_before_wait.es:16:18: error: local 'iLimit' does not survive the wait: the se1 target keeps no locals; make it a property [local-lost]

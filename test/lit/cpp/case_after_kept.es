704
%{
#include "StdH.h"
%}
class CGear : CRationalEntity {
properties:
  1 INDEX m_iGear = 2,
procedures:
  Main() {
    switch (m_iGear) {
    case 1: INDEX iRevs; iRevs = 10; autowait(0.05f); CPrintF("%d\n", iRevs); break;
    case 2: iRevs = 20; autowait(0.05f); CPrintF("%d\n", iRevs); break;
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'case_after_kept.es:11:.* error: .*local-lost'
// CHECK: [1] 20

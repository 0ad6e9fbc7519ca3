702
%{
#include "StdH.h"
%}
class CAmmo : CRationalEntity {
procedures:
  Main() {
    INDEX ctShells = 8;
    autowait(0.05f);
    decltype(ctShells) ctSpare = ctShells;
    ctSpare -= 3;
    CPrintF("%d %d\n", ctShells, ctSpare);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'decltype_of_kept.es:10:.* error: .*local-lost'
// CHECK: [1] 8 5

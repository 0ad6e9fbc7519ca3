300
%{
#include "StdH.h"
%}
%{
#define SOUND_2 7
%}
class CT : CRationalEntity {
procedures:
  Main() {
    INDEX a_1 = 1; INDEX SOUND = 2;
    autowait(0.05f);
    CPrintF("%d %d\n", a_1, SOUND);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'name_field.es:13:.* error: .*local-lost'
// CHECK: [1] 1 2

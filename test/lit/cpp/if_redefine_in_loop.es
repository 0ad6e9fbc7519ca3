300
%{
#include "StdH.h"
%}
class CT : CRationalEntity {
procedures:
  Main() {
    #define V 1
    for (INDEX i = 0; i < 2; i += V) {
      autowait(0.05f);
    #undef V
    #define V 2
      CPrintF("%d %d\n", i, V);
    }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | grep 'if_redefine_in_loop.es:9:.* warning: .*macro-crosses-wait'
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'if_redefine_in_loop.es:9:.* error: .*local-lost'

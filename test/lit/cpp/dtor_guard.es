300
%{
#include "StdH.h"
%}
%{
struct Guard { Guard() { CPrintF("lock\n"); } ~Guard() { CPrintF("unlock\n"); } };
%}
class CT : CRationalEntity {
procedures:
  Main() {
    {
      Guard g;
      autowait(0.05f);
      CPrintF("inside\n");
    }
    CPrintF("after\n");
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | grep 'dtor_guard.es:12:.* warning: .*local-guard'
// RUN: ecc check --target=se1 %s 2>&1 | grep 'dtor_guard.es:12:.* warning: .*local-guard'

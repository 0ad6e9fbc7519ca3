300
%{
#include "StdH.h"
%}
%{
struct Tally { INDEX i; Tally(INDEX iFirst = 0) : i(iFirst) {} };
%}
class CT : CRationalEntity {
procedures:
  Main() {
    const char *str = "a";
    static Tally tally = Tally(*str);
    CPrintF(str);
    autowait(0.05f);
    tally.i++;
    return;
  }
};

// RUN: ecc check %s 2>&1 | grep 'static_assigned.es:12:.* warning: .*default-constructed.*early-static'

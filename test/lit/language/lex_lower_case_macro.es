// A macro that brings its own semicolon, or heads a statement, may have any name.
1291
%{
#include "StdH.h"
#define twice(i) for (INDEX i = 0; i < 2; ++i)
#define Say(text) CPrintF(text);
%}
class CLowerCaseMacro : CRationalEntity {
procedures:
  Main() {
    twice(i)
      if (i == 1) { Say("second\n") }
    { Say("end\n") }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=1 | %exactly
// RUN: %se1 --ticks=1 | %exactly
// CHECK: [0] second
// CHECK-NEXT: [0] end

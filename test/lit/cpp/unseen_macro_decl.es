300
%{
#include "StdH.h"
%}
%{
#define DECLARE(n, v) INDEX n = v
static INDEX count = 1;
%}
class CT : CRationalEntity {
procedures:
  Main() {
    DECLARE(count, 5);
    autowait(0.05f);
    CPrintF("%d\n", count);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'unseen_macro_decl.es:14:.* error: .*local-rebinds'
// CHECK: [1] 5

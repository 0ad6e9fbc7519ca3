300
%{
#include "StdH.h"
%}
%{
#define LOG(s) CPrintF("%s\n", s);
static INDEX count = 1;
%}
class CT : CRationalEntity {
procedures:
  Main() {
    LOG("a")
    INDEX count = 5;
    autowait(0.05f);
    CPrintF("%d\n", count);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'unseen_after_macro_call.es:15:.* error: .*local-rebinds'
// CHECK: [0] a
// CHECK: [1] 5

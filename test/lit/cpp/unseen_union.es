300
%{
#include "StdH.h"
%}
%{
static INDEX count = 1;
%}
class CT : CRationalEntity {
procedures:
  Main() {
    union { INDEX count; FLOAT f; };
    count = 5;
    autowait(0.05f);
    CPrintF("%d\n", count);
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | grep 'unseen_union.es:14:.* error: .*local-lost'
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'unseen_union.es:14:.* error: .*local-rebinds'

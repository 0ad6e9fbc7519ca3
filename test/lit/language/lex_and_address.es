// A binary & followed by an address.
1146
%{
#include "StdH.h"
%}
%{
struct Mask { operator bool() const { return true; } INDEX operator&(INDEX *) const { return 7; } };
%}
class CAndAddress : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    Mask a; INDEX b = 0;
    CPrintF("%d\n", a & &b);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 7

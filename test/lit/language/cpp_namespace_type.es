// A qualified parameter type.
1176
%{
#include "StdH.h"
%}
%{
namespace util { typedef INDEX Count; }
%}
class CNamespaceType : CRationalEntity {
name "Case";
thumbnail "";
properties:
components:
functions:
  INDEX Same(util::Count ct) { return ct; }
procedures:
  Main() {
    CPrintF("%d\n", Same(2));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2

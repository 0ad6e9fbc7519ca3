300
%{
#include "StdH.h"
#include <sys/stat.h>
struct Foo { int v = 4; };
%}
class CT : CRationalEntity {
procedures:
  Main() {
    struct stat st; INDEX Foo = 1; CPrintF("%d\n", Foo); (void)st;
    autowait(0.05f);
    struct Foo f; CPrintF("%d\n", f.v);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: ecc --target=se1 -o %t %s && %cxx -w -fsyntax-only -I %t -I %S -I %root/test/se1_stand_in %t/name_struct.cpp
// CHECK: [0] 1
// CHECK: [1] 4

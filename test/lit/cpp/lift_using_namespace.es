300
%{
#include "StdH.h"
#include <string>
%}
%{
using namespace std;
%}
class CT : CRationalEntity {
properties:
  { string m_s; }
procedures:
  Main() {
    CPrintF("%d\n", (int)m_s.size());
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: ecc --target=se1 -o %t %s && %cxx -w -fsyntax-only -I %t -I %S -I %root/test/se1_stand_in %t/lift_using_namespace.cpp
// CHECK: [0] 0

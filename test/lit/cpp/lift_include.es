300
%{
#include "StdH.h"
%}
%{
#include <map>
#include <deque>
%}
class CT : CRationalEntity {
properties:
  { std::deque<int> m_v; }
procedures:
  Main() {
    m_v.push_back(3); CPrintF("%d\n", m_v[0]);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: ecc run --stamp --ticks 100 %s | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: ecc --target=se1 -o %t %s && %cxx -w -fsyntax-only -I %t -I %S -I %root/test/se1_stand_in %t/lift_include.cpp
// CHECK: [0] 3

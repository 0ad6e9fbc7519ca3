300
%{
#include "StdH.h"
%}
%{
static int Pick(double) { return 1; }
int Pick(int i, int iMore = 1) { return i + iMore; }
struct Key { int i; operator int() const { return 0; } };
bool operator==(const Key &a, const Key &b) { return a.i == b.i; }
static bool operator<(const Key &a, const Key &b) { return a.i < b.i; }
struct User {
  void Print() { Key a = {1}, b = {2}; CPrintF("%d %d %d\n", Pick(1), a == b, a < b); }
};
%}
class CT : CRationalEntity {
properties:
  { User m_user; }
procedures:
  Main() {
    m_user.Print();
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] 2 0 1

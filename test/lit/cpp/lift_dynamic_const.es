300
%{
#include "StdH.h"
%}
%{
static int g_calls = 0;
static int Next() { return ++g_calls; }
const int FIRST = Next();
%}
class CT : CRationalEntity {
functions:
  INDEX F(INDEX i = FIRST) { return i; }
procedures:
  Main() {
    CPrintF("%d %d\n", F(), g_calls);
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | grep 'lift_dynamic_const.es:7:.* error: .*header-needs'
// RUN: not ecc check --target=se1 %s 2>&1 | grep 'lift_dynamic_const.es:7:.* error: .*header-needs'

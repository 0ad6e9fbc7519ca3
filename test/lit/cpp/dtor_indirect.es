300
%{
#include "StdH.h"
%}
%{
struct Guard { ~Guard() {} };
struct Pair { Guard guard; INDEX i; };
Guard &Shared(void) { static Guard guard; return guard; }
#define BOTH() Guard first; Guard second
%}
class CT : CRationalEntity {
procedures:
  Main() {
    const Guard &temporary = Guard();
    const Guard &shared = Shared();
    struct Own { ~Own() {} } own;
    auto [part, i] = Pair();
    BOTH();
    autowait(0.05f);
    return;
  }
};

// RUN: ecc run --ticks 2 %s 2>&1 | FileCheck %s --implicit-check-not='es:15:{{.*}}local-guard'
// CHECK: dtor_indirect.es:18:{{.*}} warning: 'first' {{.*}}local-guard
// CHECK: dtor_indirect.es:14:{{.*}} warning: {{.*}}local-guard
// CHECK: dtor_indirect.es:16:{{.*}} warning: {{.*}}local-guard
// CHECK: dtor_indirect.es:17:{{.*}} warning: {{.*}}local-guard

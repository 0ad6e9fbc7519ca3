300
%{
#include "StdH.h"
%}
%{
struct ScopedSet { BOOL &b; ScopedSet(BOOL &x) : b(x) { b = TRUE; } ~ScopedSet() { b = FALSE; } };
%}
class CT : CRationalEntity {
properties:
  1 BOOL m_b = FALSE,
procedures:
  Main() {
    ScopedSet busy(m_b);
    autowait(0.05f);
    CPrintF("%d\n", m_b);
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | grep 'dtor_scoped_set.es:13:.* warning: .*local-guard'
// RUN: ecc check --target=se1 %s 2>&1 | grep 'dtor_scoped_set.es:13:.* warning: .*local-guard'

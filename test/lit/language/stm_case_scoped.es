// A qualified name as a case label.
1014
%{
#include "StdH.h"
%}
%{
struct Mode { enum { Idle, Busy }; };
%}
class CCaseScoped : CRationalEntity {
name "Case";
thumbnail "";
properties:
  1 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    switch (m_i) { case Mode::Idle: CPrintF("ok\n"); break; }
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=100 | %exactly
// CHECK: [0] ok

// Every piece of a script keeps its line, whatever is generated around it.
// RUN: %native --ticks=9 | %exactly
// RUN: %se1 --ticks=9 | %exactly
1
%{
#include "StdH.h"
#define AT(line) (CPrintF("%s\n", line == __LINE__ ? "right" : #line), 1)
%}
class CLines : CRationalEntity {
properties:
  1 INDEX m_i =
    AT(12),
functions:
  virtual
  INDEX Function(INDEX i =
                 0) { return i + AT(16); }
procedures:
  Other() { return (AT(18), EReturn()); }
  Main() {
    autowait(0.05f *
             AT(21)); AT(21);
#if 0
    return
      EReturn();
#endif
    for (m_i = Function();
         m_i < 2 * AT(27);
         m_i += AT(28)) {
      autocall Other(
        (AT(30), EVoid())) EReturn;
    }
    if (m_i == 0) return

      ; AT(34);
    return;
  }
};
// CHECK-COUNT-10: [{{[01]}}] right

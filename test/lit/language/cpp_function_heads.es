// Heads whose name, defaults or result type cannot be found by looking for the first parentheses.
1290
%{
#include "StdH.h"
#define RESULT(type) type
#define DEFINE_GETTER(name) INDEX name(void)
template <class A, class B> struct Pair { A a; B b; };
static INDEX Twice(INDEX i) { return 2 * i; }
%}
class CFunctionHeads : CRationalEntity {
properties:
  1 INDEX m_i = 3,
  { struct Inner { INDEX i; }; }
functions:
  INDEX (*Chooser(void))(INDEX) { return Twice; }
  INDEX (Bracketed)(INDEX i = 4) { return i; }
  RESULT(INDEX) Wrapped(void) { return 5; }
  DEFINE_GETTER(Hidden) { return 6; }
  INDEX Compares(BOOL b = 1 < 2, INDEX i = 7, BOOL c = 2 > 1) { return b && c ? i : 0; }
  INDEX Paired(const Pair<INDEX, INDEX> *p = static_cast<Pair<INDEX, INDEX> *>(0), INDEX i = 8) { return p ? 0 : i; }
  Inner Nested(void) { Inner inner = {9}; return inner; }
  decltype(m_i) Same(void) { return m_i; }
  INDEX operator()(INDEX i = 10) { return i; }
  INDEX (*m_pf)(INDEX) {Twice};
#if 0
  INDEX Branch(INDEX i = 0)
#else
  INDEX Branch(INDEX i = 11)
#endif
  { return i; }
procedures:
  Main() {
    CPrintF("%d %d %d %d %d %d ", Chooser()(1), Same(), Bracketed(), Wrapped(), Hidden(), Compares());
    CPrintF("%d %d %d %d %d\n", Paired(), Nested().i, (*this)(), Branch(), m_pf(6));
    return;
  }
};

// RUN: ecc check --target=native %s 2>&1 | count 0
// RUN: %native --ticks=1 | %exactly
// RUN: ecc check --target=se1 %s 2>&1 | count 0
// RUN: %se1 --ticks=1 | %exactly
// CHECK: [0] 2 3 4 5 6 7 8 9 10 11 12

// Members in any C++ form, and the declarations from a block that the class needs.
// RUN: %native --ticks=1 | %exactly
// RUN: %se1 --ticks=1 | %exactly
1
%{
#include "StdH.h"
%}
%{
#define SLOT_COUNT 3
const INDEX ctSpare = SLOT_COUNT + 1;
namespace shapes { struct Size { INDEX iWidth; }; static INDEX Twice(INDEX i) { return 2 * i; } }
struct Hidden { INDEX i; };
%}
event EResize { shapes::Size size, };
class CMembers : CRationalEntity {
properties:
  1 INDEX m_i = sizeof(char) > 0 ? 2 : 3,
  {
    INDEX m_aiSlots[ctSpare];
    Hidden *m_pHidden;
    enum Mode { MODE_A, MODE_B };
    INDEX m_iSet;
  }
functions:
  CMembers(void) : m_pHidden{NULL}, m_iSet(4) {}
  Mode Pick(INDEX i = 1, shapes::Size size = {5}) const noexcept { return i + size.iWidth == 6 ? MODE_B : MODE_A; }
  INDEX operator()(INDEX i) const { return shapes::Twice(i); }
  bool operator==(INDEX i) const { return m_i == i; }
  explicit operator bool() const { return true; }
  template <class T, INDEX N = 2> T Scale(T t) { return t * N; }
  static constexpr INDEX Three() { return 3; }
  auto Deduced() { return 1.5; }
  inline void Bump(void) { m_i++; }
  INDEX Guarded(void) try { throw 1; } catch (int i) { return i; }
  static constexpr INDEX ctFixed = 9;
#if 0
  void Gone(void) { not C++ }
#endif
  INDEX Branches(void) {
#if 1
    if (m_i > 0) {
#else
    if (m_i < 0) {
#endif
      return 1;
    }
    return 0;
  }
procedures:
  Main() {
    Bump();
    CPrintF("%d %d %d %d %d\n", (INDEX)ARRAYCOUNT(m_aiSlots), m_iSet, Pick(), (*this)(4), *this == 3 && *this);
    CPrintF("%d %d %g %d %d %d\n", Scale(5), Three(), Deduced(), Guarded(), ctFixed, Branches());
    INDEX stop = 1, name = 2, flags = 3;
    stop = stop + name + flags;
    wait() {
#if 0
      on (EBegin) : { pass; }
#else
      on (EBegin) : {
#if 0
        pass;
#else
        stop;
#endif
      }
#endif
    }
    CPrintF("line %d\n", __LINE__);
    return;
  }
};
// CHECK: [0] 4 4 1 8 1
// CHECK: [0] 10 3 1.5 1 9 1
// CHECK: [0] line 69

// One entity that waits three frames deep, in a class of 99 states.
1203
%{
#include "work_counter.h"
%}

event EBottom { INDEX iValue, };
event ETop { INDEX iValue, };
event EBurst {};

class CDispatcher : CRationalEntity {
name "Dispatcher";
thumbnail "";

properties:
  1 INDEX m_i = 0,

components:
functions:
procedures:
  // clang-format off
  Filler0() { autowait(1.0f); return EReturn(); }
  Filler1() { autowait(1.0f); return EReturn(); }
  Filler2() { autowait(1.0f); return EReturn(); }
  Filler3() { autowait(1.0f); return EReturn(); }
  Filler4() { autowait(1.0f); return EReturn(); }
  Filler5() { autowait(1.0f); return EReturn(); }
  Filler6() { autowait(1.0f); return EReturn(); }
  Filler7() { autowait(1.0f); return EReturn(); }
  Filler8() { autowait(1.0f); return EReturn(); }
  // clang-format on
  Leaf() {
    wait() {
      on (EBegin) : { resume; }
      on (ETop eTop) : { count_work(eTop.iValue); resume; }
      on (EBurst) : { call Burst(); }
      on (EReturn) : { resume; }
    }
  }
  // clang-format off
  Filler9() { autowait(1.0f); return EReturn(); }
  Filler10() { autowait(1.0f); return EReturn(); }
  Filler11() { autowait(1.0f); return EReturn(); }
  Filler12() { autowait(1.0f); return EReturn(); }
  Filler13() { autowait(1.0f); return EReturn(); }
  // clang-format on
  Callee() { return EReturn(); }
  Burst() {
    m_i = 0;
    while (m_i < 100) {
      autocall Callee() EReturn;
      m_i++;
      count_work(1);
    }
    return EReturn();
  }
  Middle() {
    wait() {
      on (EBegin) : { call Leaf(); }
    }
  }
  // clang-format off
  Filler14() { autowait(1.0f); return EReturn(); }
  Filler15() { autowait(1.0f); return EReturn(); }
  Filler16() { autowait(1.0f); return EReturn(); }
  Filler17() { autowait(1.0f); return EReturn(); }
  Filler18() { autowait(1.0f); return EReturn(); }
  Filler19() { autowait(1.0f); return EReturn(); }
  Filler20() { autowait(1.0f); return EReturn(); }
  Filler21() { autowait(1.0f); return EReturn(); }
  Filler22() { autowait(1.0f); return EReturn(); }
  Filler23() { autowait(1.0f); return EReturn(); }
  Filler24() { autowait(1.0f); return EReturn(); }
  Filler25() { autowait(1.0f); return EReturn(); }
  Filler26() { autowait(1.0f); return EReturn(); }
  Filler27() { autowait(1.0f); return EReturn(); }
  // clang-format on
  Main() {
    InitAsVoid();
    wait() {
      on (EBegin) : { call Middle(); }
      on (EBottom eBottom) : { count_work(eBottom.iValue); resume; }
    }
  }
};

1008
%{
#include "StdH.h"
%}
// The time given to waitevent does not end it, and the awaited event does not cancel the timer.

event EGo { INDEX iValue, };

class CWaiteventTimeout : CRationalEntity {
name      "WaiteventTimeout";
thumbnail "";
properties:
components:
functions:
  void Go(INDEX iValue) {
    EGo eGo;
    eGo.iValue = iValue;
    SendEvent(eGo);
  }
procedures:
  Worker() {
    waitevent(0.1f) EGo eFirst;
    CPrintF("worker: first EGo %d\n", eFirst.iValue);
    waitevent(0.1f) ETimer;
    CPrintF("worker: waited for ETimer itself\n");
    SendEvent(ETimer());
    autowait(100.0f);
    CPrintF("worker: a hand-sent ETimer ended a long autowait\n");
    Go(2);
    waitevent(0.25f) EGo eSecond;
    CPrintF("worker: second EGo %d\n", eSecond.iValue);
    return EReturn();
  }
  Main() {
    InitAsVoid();
    wait() {
      on (EBegin) : { call Worker(); }
      on (ETimer) : { CPrintF("main: ETimer, depth %d\n", en_stslStateStack.Count()); Go(1); resume; }
      on (EReturn) : { CPrintF("main: worker returned\n"); resume; }
    }
  }
};

// RUN: %native --ticks=20 | diff %S/waitevent_timeout.expected -
// RUN: %se1 --ticks=20 | diff %S/waitevent_timeout.expected -

1003
%{
#include "StdH.h"
%}
// Jump, call and return deliver their event at once; a returned event nobody expects moves outwards.

event EArg { INDEX iValue, };
event EResult { INDEX iValue, };
event EOther { };
event EQueued { };

class CCallReturn : CRationalEntity {
name      "CallReturn";
thumbnail "";
properties:
components:
functions:
procedures:
  Second(EArg eArg) {
    CPrintF("second: got %d, depth %d\n", eArg.iValue, en_stslStateStack.Count());
    EResult eResult;
    eResult.iValue = eArg.iValue + 1;
    return eResult;
  }
  First(EArg eArg) {
    CPrintF("first: got %d, depth %d\n", eArg.iValue, en_stslStateStack.Count());
    EArg eNext;
    eNext.iValue = eArg.iValue * 10;
    jump Second(eNext);
  }
  ReturnsOther() { return EOther(); }
  ReturnsBare() { return; }
  Stuck() {
    autocall ReturnsOther() EReturn;
    CPrintF("stuck: released by a queued EReturn\n");
    autocall ReturnsBare() EReturn;
    CPrintF("stuck: bare return counted as EReturn\n");
    return EReturn();
  }
  Main() {
    InitAsVoid();
    SendEvent(EQueued());
    wait() {
      on (EBegin) : { EArg eArg; eArg.iValue = 4; call First(eArg); }
      on (EResult eResult) : { CPrintF("main: result %d\n", eResult.iValue); resume; }
      on (EQueued) : { CPrintF("main: EQueued\n"); stop; }
    }
    wait() {
      on (EBegin) : { call Stuck(); }
      on (EOther) : {
        CPrintF("main: EOther came from two levels up, depth %d\n", en_stslStateStack.Count());
        SendEvent(EReturn());
        resume;
      }
      on (EVoid) : { CPrintF("main: bare return is EVoid, depth %d\n", en_stslStateStack.Count()); stop; }
    }
    autowait(0.1f);
    CPrintF("main: returns\n");
    SendEvent(EQueued());
    return;
  }
};

// RUN: %native --ticks=6 | diff %S/call_return.expected -
// RUN: %se1 --ticks=6 | diff %S/call_return.expected -

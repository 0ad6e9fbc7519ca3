1004
%{
#include "StdH.h"
%}
// resume keeps the callees; call, stop, jump and return drop them. After Main returns, events are ignored.

event EKeep { };
event ERecall { };
event EStopIt { };
event EJumpIt { };
event EReturnIt { };

class CUnwind : CRationalEntity {
name      "Unwind";
thumbnail "";
properties:
components:
functions:
  BOOL HandleEvent(const CEntityEvent &ee) {
    BOOL bHandled = CRationalEntity::HandleEvent(ee);
    if (!bHandled) {
      CPrintF("unhandled %08x, depth %d, deleted %d\n", ee.ee_slEvent, en_stslStateStack.Count(), (GetFlags() & ENF_DELETED) != 0);
    }
    return bHandled;
  }
  void Say(const char *strWhat) {
    CPrintF("%s, depth %d\n", strWhat, en_stslStateStack.Count());
  }
procedures:
  Leaf() {
    Say("leaf");
    wait() { on (EBegin) : { resume; } }
  }
  Branch() {
    autocall Leaf() EReturn;
    return EReturn();
  }
  Last() {
    Say("last");
    wait() {
      on (EBegin) : { call Branch(); }
      on (EReturnIt) : { Say("last: return"); return EReturn(); }
    }
  }
  Main() {
    InitAsVoid();
    SendEvent(EKeep());
    SendEvent(ERecall());
    SendEvent(EStopIt());
    SendEvent(EJumpIt());
    SendEvent(EReturnIt());
    SendEvent(EKeep());
    wait() {
      on (EBegin) : { call Branch(); }
      on (EKeep) : { Say("main: resume"); resume; }
      on (ERecall) : { Say("main: call"); call Leaf(); }
      on (EStopIt) : { Say("main: stop"); stop; }
    }
    Say("main: after the wait");
    wait() {
      on (EBegin) : { call Branch(); }
      on (EJumpIt) : { Say("main: jump"); jump Last(); }
    }
  }
};

// RUN: %native --ticks=3 | diff %S/unwind.expected -
// RUN: %se1 --ticks=3 | diff %S/unwind.expected -

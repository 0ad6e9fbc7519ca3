1001
%{
#include "StdH.h"
%}
// Events go to the innermost frame first and move outwards until one frame takes them.

event EForInner { };
event EForMiddle { };
event EForOuter { };
event EPassed { };
event ENobody { };
event EFallOff { };

class CDispatch : CRationalEntity {
name      "Dispatch";
thumbnail "";
properties:
components:
functions:
procedures:
  Inner() {
    wait() {
      on (EBegin) : { CPrintF("inner: begin\n"); resume; }
      on (EForInner) : { CPrintF("inner: takes EForInner\n"); resume; }
      on (EPassed) : { CPrintF("inner: passes EPassed\n"); pass; }
      on (EFallOff) : { CPrintF("inner: EFallOff handler ends with no verdict\n"); }
    }
  }
  Middle() {
    wait() {
      on (EBegin) : { CPrintF("middle: begin\n"); call Inner(); }
      on (EForInner) : { CPrintF("middle: saw EForInner\n"); resume; }
      on (EForMiddle) : { CPrintF("middle: takes EForMiddle\n"); resume; }
      otherwise () : { CPrintF("middle: otherwise, passes\n"); pass; }
    }
  }
  Main() {
    InitAsVoid();
    SendEvent(EForInner());
    SendEvent(EForMiddle());
    SendEvent(EForOuter());
    SendEvent(EPassed());
    SendEvent(ENobody());
    SendEvent(EFallOff());
    SendEvent(EForInner());
    wait() {
      on (EBegin) : { CPrintF("main: begin\n"); call Middle(); }
      on (EForOuter) : { CPrintF("main: takes EForOuter\n"); resume; }
      on (EPassed) : { CPrintF("main: takes EPassed\n"); resume; }
      on (EFallOff) : { CPrintF("main: saw EFallOff\n"); resume; }
    }
  }
};

// RUN: %native --ticks=2 | diff %S/dispatch.expected -
// RUN: %se1 --ticks=2 | diff %S/dispatch.expected -

1009
%{
#include "StdH.h"
%}
// Zero, negative and fractional delays, the 0.0001 s tolerance, and the "never" moment of -1.

event EEarly { };

class CTimerRounding : CRationalEntity {
name      "TimerRounding";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    InitAsVoid();
    SendEvent(EEarly());
    wait(-1.0f) {
      on (EBegin) : { CPrintF("wait(-1) at time 0: timer pending %d\n", en_lnInTimers.IsLinked() != 0); resume; }
      on (EEarly) : { CPrintF("event from initialisation\n"); stop; }
    }
    autowait(0.0f);
    CPrintF("autowait(0) set before the timer phase\n");
    autowait(0.0f);
    CPrintF("autowait(0) set in the timer phase\n");
    autowait(-5.0f);
    CPrintF("autowait(-5)\n");
    autowait(0.01f);
    CPrintF("autowait(0.01)\n");
    autowait(0.05f);
    CPrintF("autowait(0.05)\n");
    autowait(0.05009f);
    CPrintF("autowait(0.05009)\n");
    autowait(0.05011f);
    CPrintF("autowait(0.05011)\n");
    autowait(0.07f);
    CPrintF("autowait(0.07)\n");
    autowait(0.07f);
    CPrintF("autowait(0.07) again, no remainder carried\n");
    autowait(1.0f);
    CPrintF("autowait(1)\n");
    return;
  }
};

// RUN: %native --ticks=40 | diff %S/timer_rounding.expected -
// RUN: %se1 --ticks=40 | diff %S/timer_rounding.se1.expected -

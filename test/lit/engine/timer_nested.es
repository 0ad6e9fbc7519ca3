1007
%{
#include "StdH.h"
%}
// An entity has one timer, and the wait entered last owns it.

event EGo { };

class CTimerNested : CRationalEntity {
name      "TimerNested";
thumbnail "";
properties:
components:
functions:
procedures:
  Instant() { return EReturn(); }
  Short() {
    autowait(0.1f);
    CPrintF("short: woke\n");
    return EReturn();
  }
  Long() {
    autowait(0.5f);
    CPrintF("long: woke\n");
    return EReturn();
  }
  NoTimerHandler() {
    wait(0.1f) { on (EBegin) : { resume; } }
  }
  LeavesTimer() {
    SendEvent(EGo());
    wait(0.15f) {
      on (EBegin) : { resume; }
      on (EGo) : { return EReturn(); }
    }
  }
  StopsTimer() {
    SendEvent(EGo());
    wait(0.15f) {
      on (EBegin) : { resume; }
      on (EGo) : { stop; }
    }
    return EReturn();
  }
  Untimed() {
    SendEvent(EGo());
    waitevent() EGo;
    return EReturn();
  }
  Main() {
    InitAsVoid();
    CPrintF("A: 4 ticks, callee never waits\n");
    wait(0.2f) {
      on (EBegin) : { call Instant(); }
      on (EReturn) : { resume; }
      on (ETimer) : { CPrintF("A: timer\n"); stop; }
    }
    CPrintF("B: 4 ticks, callee sleeps 10\n");
    wait(0.2f) {
      on (EBegin) : { call Long(); }
      on (EReturn) : { CPrintF("B: callee returned\n"); stop; }
      on (ETimer) : { CPrintF("B: timer\n"); stop; }
    }
    CPrintF("C: 10 ticks, callee waits 2 without a timer handler\n");
    wait(0.5f) {
      on (EBegin) : { call NoTimerHandler(); }
      on (ETimer) : { CPrintF("C: timer\n"); stop; }
    }
    CPrintF("D: no limit, callee returns with 3 ticks pending\n");
    wait() {
      on (EBegin) : { call LeavesTimer(); }
      on (EReturn) : { CPrintF("D: callee returned\n"); resume; }
      on (ETimer) : { CPrintF("D: timer\n"); stop; }
    }
    CPrintF("E: 10 ticks, callee uses an untimed wait\n");
    wait(0.5f) {
      on (EBegin) : { call Untimed(); }
      on (EReturn) : { CPrintF("E: callee returned, timer pending %d\n", en_lnInTimers.IsLinked() != 0); stop; }
    }
    CPrintF("F: 10 ticks, callee leaves its wait with stop\n");
    wait(0.5f) {
      on (EBegin) : { call StopsTimer(); }
      on (EReturn) : { CPrintF("F: callee returned, timer pending %d\n", en_lnInTimers.IsLinked() != 0); stop; }
    }
    CPrintF("G: 10 ticks, callee sleeps 2\n");
    wait(0.5f) {
      on (EBegin) : { call Short(); }
      on (EReturn) : { CPrintF("G: callee returned\n"); resume; }
      on (ETimer) : { CPrintF("G: timer\n"); stop; }
    }
    CPrintF("main: done\n");
    return;
  }
};

// RUN: %native --ticks=60 | diff %S/timer_nested.expected -
// RUN: %se1 --ticks=60 | diff %S/timer_nested.expected -

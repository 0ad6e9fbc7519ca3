1010
%{
#include "StdH.h"
%}
// Earlier due times fire first; among equal ones the last set fires first. All of a tick's
// timer events are queued before any of them runs.
// with: sleeper

uses "sleeper";

class CTimerOrder : CRationalEntity {
name      "TimerOrder";
thumbnail "";
properties:
components:
  1 class CLASS_SLEEPER "Classes\\sleeper.ecl",
functions:
  void Spawn(INDEX iName, FLOAT tmPeriod, INDEX ctRounds) {
    ESleep eSleep;
    eSleep.iName = iName;
    eSleep.tmPeriod = tmPeriod;
    eSleep.ctRounds = ctRounds;
    CreateEntity(GetPlacement(), CLASS_SLEEPER)->Initialize(eSleep);
  }
procedures:
  Main() {
    InitAsVoid();
    Spawn(1, 0.1f, 3);
    Spawn(2, 0.1f, 3);
    Spawn(3, 0.1f, 3);
    Spawn(4, 0.08f, 1);
    Spawn(5, 0.06f, 1);
    return;
  }
};

// RUN: %native --ticks=8 | diff %S/timer_order.expected -
// RUN: %se1 --ticks=8 | diff %S/timer_order.expected -

1011
%{
#include "StdH.h"
%}
// The clock is a single-precision running sum, so a one-second wait stops lasting 20 ticks as time grows.

class CClockDrift : CRationalEntity {
name      "ClockDrift";
thumbnail "";
properties:
  1 FLOAT m_tmStart = 0.0f,
  2 INDEX m_ctLast = 0,
  3 INDEX m_ctReports = 0,
components:
functions:
  void Report(void) {
    INDEX ctTicks = INDEX((_pTimer->CurrentTick() - m_tmStart) * 20.0f + 0.5f);
    if (ctTicks != m_ctLast && m_ctReports < 12) {
      CPrintF("at %.4f s autowait(1) took %d ticks\n", _pTimer->CurrentTick(), ctTicks);
      m_ctReports++;
    }
    m_ctLast = ctTicks;
  }
procedures:
  Main() {
    InitAsVoid();
    while (TRUE) {
      m_tmStart = _pTimer->CurrentTick();
      autowait(1.0f);
      Report();
    }
  }
};

// RUN: %native --ticks=400000 | diff %S/clock_drift.expected -

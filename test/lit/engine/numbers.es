1015
%{
#include "StdH.h"
%}
// The random sequence, event and state numbering, and event field defaults.

event EFirst { INDEX i, FLOAT f, BOOL b, COLOR col, FLOAT3D v, CTString str, CEntityPointer pen, };
event ESecond { };

class CNumbers : CRationalEntity {
name      "Numbers";
thumbnail "";
properties:
  1 INDEX m_iValue = 0,
components:
functions:
  void Show(void) {
    for (INDEX i = 0; i < 4; i++) { CPrintF("IRnd %u\n", IRnd()); }
    for (INDEX j = 0; j < 4; j++) { CPrintF("FRnd %.9g\n", FRnd()); }
    CPrintF("ETouch %08x, EFirst %08x, ESecond %08x\n", EVENTCODE_ETouch, EVENTCODE_EFirst, EVENTCODE_ESecond);
    CPrintF("Helper %08x, Main %08x\n", STATE_CNumbers_Helper, STATE_CNumbers_Main);
    EFirst e;
    CPrintF("defaults: %d %g %d %08x (%g,%g,%g) '%s' %d\n", e.i, e.f, e.b, e.col, e.v(1), e.v(2), e.v(3), (const char *) e.str, e.pen != NULL);
  }
procedures:
  Helper() { return; }
  Main() {
    InitAsVoid();
    Show();
    return;
  }
};

// RUN: %native --ticks=1 | diff %S/numbers.expected -

1006
%{
#include "StdH.h"
%}
// Override lookup over three classes, qualified targets, and the shared state number of Main.
// flags: --permissive
// with: override_base override_middle

uses "override_middle";

class COverrideLeaf : COverrideMiddle {
name      "OverrideLeaf";
thumbnail "";
properties:
  1 INDEX m_ctMains = 0,
components:
functions:
procedures:
  Chained() : COverrideMiddle::Chained { CPrintF("  leaf Chained\n"); return EReturn(); }
  Twice() : COverrideBase::Twice { CPrintF("  leaf Twice\n"); return EReturn(); }
  Main() {
    m_ctMains++;
    CPrintF("leaf Main, entry %d\n", m_ctMains);
    if (m_ctMains > 1) { return; }
    InitAsVoid();
    autocall COverrideBase::FromBase() EReturn;
    autocall COverrideMiddle::FromMiddle() EReturn;
    CPrintF("leaf jumps to COverrideBase::Main\n");
    jump COverrideBase::Main();
  }
};

// RUN: %native --ticks=1 | diff %S/override.expected -
// RUN: %se1 --ticks=1 | diff %S/override.se1.expected -

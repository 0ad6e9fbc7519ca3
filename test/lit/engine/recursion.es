1005
%{
#include "StdH.h"
%}
// Frames are found by state number, so under recursion an outer frame's verdict lands on the innermost twin.

event EPoke { };

class CRecursion : CRationalEntity {
name      "Recursion";
thumbnail "";
properties:
  1 INDEX m_ctCalls = 0,
  2 INDEX m_ctOffers = 0,
components:
functions:
procedures:
  Nest() {
    m_ctCalls++;
    CPrintF("nest: call %d, depth %d\n", m_ctCalls, en_stslStateStack.Count());
    wait() {
      on (EBegin) : {
        if (m_ctCalls < 3) { call Nest(); }
        resume;
      }
      on (EPoke) : {
        m_ctOffers++;
        if (m_ctOffers < 3) { CPrintF("nest: offer %d passed\n", m_ctOffers); pass; }
        CPrintF("nest: offer %d, to the outermost copy, stops\n", m_ctOffers);
        stop;
      }
      on (EReturn) : { stop; }
    }
    CPrintF("nest: after the wait, depth %d\n", en_stslStateStack.Count());
    return EReturn();
  }
  Main() {
    InitAsVoid();
    SendEvent(EPoke());
    autocall Nest() EReturn;
    CPrintF("main: done\n");
    return;
  }
};

// RUN: %native --ticks=2 | diff %S/recursion.expected -
// RUN: %se1 --ticks=2 | diff %S/recursion.se1.expected -

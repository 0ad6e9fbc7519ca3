1002
%{
#include "StdH.h"
%}
// A wait without an EBegin handler lets its EBegin travel to the frames below it.

class CBeginLeak : CRationalEntity {
name      "BeginLeak";
thumbnail "";
properties:
  1 INDEX m_ctBegins = 0,
  2 INDEX m_ctEntries = 0,
components:
functions:
procedures:
  Deaf() {
    CPrintF("deaf: entered, depth %d\n", en_stslStateStack.Count());
    wait() {
      on (ETimer) : { stop; }
    }
    return EReturn();
  }
  // Under an autocall, the leaked EBegin starts the call afresh.
  DeafTwice() {
    m_ctEntries++;
    CPrintF("deaftwice: entry %d, depth %d\n", m_ctEntries, en_stslStateStack.Count());
    if (m_ctEntries == 3) { return EReturn(); }
    wait() {
      on (ETimer) : { stop; }
    }
    return EReturn();
  }
  Main() {
    InitAsVoid();
    wait() {
      on (EBegin) : {
        m_ctBegins++;
        CPrintF("main: EBegin number %d\n", m_ctBegins);
        if (m_ctBegins < 3) { call Deaf(); }
        stop;
      }
    }
    autocall DeafTwice() EReturn;
    CPrintF("main: done, depth %d\n", en_stslStateStack.Count());
    return;
  }
};

// RUN: %native --ticks=2 | diff %S/begin_leak.expected -
// RUN: %se1 --ticks=2 | diff %S/begin_leak.expected -

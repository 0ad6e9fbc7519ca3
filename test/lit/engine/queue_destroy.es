1012
%{
#include "StdH.h"
%}
// The queue is first in, first out and copies events; destroyed receivers are skipped; memory
// goes with the last reference.
// with: mortal

uses "mortal";

event ELast { };

class CQueueDestroy : CRationalEntity {
name      "QueueDestroy";
thumbnail "";
properties:
  1 CEntityPointer m_penHeld,
components:
  1 class CLASS_MORTAL "Classes\\mortal.ecl",
functions:
  void Start(void) {
    m_penHeld = CreateEntity(GetPlacement(), CLASS_MORTAL);
    m_penHeld->Initialize();
    CEntity *penLoose = CreateEntity(GetPlacement(), CLASS_MORTAL);
    penLoose->Initialize();
    CPrintF("references: held %d, loose %d\n", m_penHeld->en_ctReferences, penLoose->en_ctReferences);
    EHello eHello;
    eHello.iValue = 1; m_penHeld->SendEvent(eHello);
    eHello.iValue = 2; penLoose->SendEvent(eHello);
    penLoose->SendEvent(EDie());
    eHello.iValue = 3; penLoose->SendEvent(eHello);
    eHello.iValue = 4; m_penHeld->SendEvent(eHello);
    m_penHeld->SendEvent(EDie());
    SendEvent(ELast());
    CPrintF("references with events queued: held %d, loose %d\n", m_penHeld->en_ctReferences, penLoose->en_ctReferences);
  }
procedures:
  Main() {
    InitAsVoid();
    autowait(0.05f);
    Start();
    waitevent() ELast;
    CPrintF("main: last event of the batch\n");
    autowait(0.2f);
    CPrintF("main: held is deleted %d, references %d\n", (m_penHeld->GetFlags() & ENF_DELETED) != 0, m_penHeld->en_ctReferences);
    m_penHeld->Destroy();
    CPrintF("main: second Destroy did nothing; letting go\n");
    m_penHeld = NULL;
    CPrintF("main: done\n");
    return;
  }
};

// RUN: %native --ticks=8 | diff %S/queue_destroy.expected -

// A guard who patrols until a door opens.
102
uses "Door";

class CGuard : CRationalEntity {
name "Guard";

procedures:
  Patrol() {
    while (TRUE) {
      CPrintF("guard: all quiet\n");
      autowait(1.5f);
    }
  }

  React() {
    CPrintF("guard: who goes there?\n");
    autowait(0.5f);
    return EReturn();
  }

  Main() {
    InitAsModel();
    // This wait stays below whichever procedure it calls, and gets the events which that one does not take.
    wait() {
      on (EBegin) : { call Patrol(); }
      on (EDoorOpened) : { call React(); }
      on (EReturn) : { call Patrol(); }
    }
  }
};

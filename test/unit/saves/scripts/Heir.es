// Takes over CKeeper's saves in a world that does not know CKeeper. `Main` is as it was; `Count` has lost its waits.
801
uses "Keeper";

class [[was("CKeeper")]] CHeir : CRationalEntity {
properties:
  1 INDEX m_iCount = 0,
  [[was("m_fSpeed")]] 2 INDEX m_iSpeed = -1,
  9 DOUBLE m_ullSerial = -1,
  10 FLOAT m_dExact = -1,
functions:
  es::Recovery OnLostWait(const es::LostWait &lost) {
    CPrintF("lost %s '%s';", lost.procedure, lost.label);
    return static_cast<es::Recovery>(m_iCount);
  }
procedures:
  Count() {
    CPrintF("count;");
    waitevent() ETeleport;
    return EReturn();
  }
  Main() {
    CPrintF("main;");
    wait() {
      on (EBegin) : { call Count(); }
      on (EGift) : { CPrintF("gift;"); resume; }
      on (EReturn) : { stop; }
    }
    return;
  }
};

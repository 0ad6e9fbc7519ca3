// A door that opens when it is triggered and closes by itself.
100

event ETrigger {};
event EDoorOpened {};

class CDoor : CRationalEntity {
name "Door";

properties:
  1 FLOAT m_tmOpen "Stays open" = 1.0f,
  2 CEntityPointer m_penWatcher "Watcher",

procedures:
  Swing() {
    // `iPercent` outlives each wait, because it lives in the entity's frame.
    for (INDEX iPercent = 25; iPercent <= 100; iPercent += 25) {
      autowait(0.1f);
      CPrintF("door: %d%% open\n", iPercent);
    }
    return EReturn();
  }

  Main() {
    InitAsBrush();
    while (TRUE) {
      waitevent() ETrigger;
      autocall Swing() EReturn;
      if (m_penWatcher != NULL) {
        m_penWatcher->SendEvent(EDoorOpened());
      }
      autowait(m_tmOpen);
      CPrintF("door: closed\n");
    }
  }
};

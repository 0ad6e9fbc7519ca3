923
uses "Fragile";

class CCrate : CRationalEntity {
traits Fragile(m_fHealth = 30.0f);
inputs:
  Greet() { CPrintF("hello %d from %d ", activator->en_ulID, caller->en_ulID); }
procedures:
  Main() {
    CPrintF("main%d ", en_ulID);
    wait() {
      on (EBegin) : { resume; }
      on (EDamage) : { CPrintF("ouch "); resume; }
      on (ETouch) : { CPrintF("touched "); resume; }
    }
    return;
  }
};

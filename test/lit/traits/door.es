800
// with: Armoured Breakable Nosy
// flags: -Wno-handler-falls-off
uses "Breakable";
uses "Nosy";

class CDoor : CRationalEntity {
traits Breakable(m_fHealth = 30.0f), Armoured(m_fArmour = Max(6.0f, 1.0f));
properties:
  1 INDEX inputs = 1,
  2 INDEX outputs = inputs > 0 ? inputs : 2,
functions:
  INDEX handlers : 3;
  void Hit(FLOAT fAmount) {
    EDamage eDamage;
    eDamage.fAmount = fAmount;
    SendEvent(eDamage);
  }
procedures:
  Main() {
    Hit(6);
    Hit(20);
    wait(0.1f) {
      on (EBegin) : { resume; }
      on (EDamage) : { CPrintF("the door creaks\n"); resume; }
      on (ETimer) : { stop; }
    }
    AddTrait<Nosy>();
    SendEvent(ETouch());
    autowait(0.1f);
    Hit(20);
    waitevent() ETouch;
    CPrintF("never\n");
    return;
  }
};

// RUN: %native --ticks=9 | %exactly
// CHECK: [0] health 30, armour 6
// CHECK: [1] 6 bounces off
// CHECK: [1] the door creaks
// CHECK: [2] nosy takes a touch
// CHECK: [4] nosy sees ETimer
// CHECK: [4] broken at age 3

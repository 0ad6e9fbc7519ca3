namespace game {

event Order { int times = 1; CTString word; CEntityPointer from; };

procedure void Rest(float seconds) { autowait(seconds); }

class Boss {
properties:
  int slams;
  CTFileName file = "boss.mdl";
  es::Ref<Boss> nobody;
  es::Ref<Boss> gone;
functions:
  BOOL HandleEvent(const CEntityEvent &event) override { return CRationalEntity::HandleEvent(event); }
procedures:
  void Slam() {
    autowait(0.1f);
    slams++;
  }
  void Fight(int rounds) {
    for (int round = 0; round < rounds; round++) await Slam();
  }
  void Main() {
    while (true) waitevent() Order;
  }
};

class Director {
procedures:
  void Main() {
    es::Ref<Boss> boss = Spawn<Boss>();
    boss->gone = Spawn<Boss>();
    boss->gone->Destroy();
    boss->SendEvent(Order(2, "now", this));
    race {
      await Rest(60);
      { autowait(1); await boss->Fight(3); }
    }
  }
};

}

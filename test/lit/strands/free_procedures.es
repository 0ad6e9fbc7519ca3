// Free procedures: `self`, namespaces, other files, `call`, `jump`, other entities, and what hides them.
// with: Effects
uses "Effects";

event Poke {};

procedure int Sum(int n) {
  if (n == 0) return 0;
  autowait(0.05f);
  int rest = await Sum(n - 1);
  return n + rest;
}

procedure int Twice(int n) { jump Sum(2 * n); }

class Lamp {
procedures:
  std::string Name() { return "the lamp's own"; }
  void Main() { waitevent() EDeath; }
};

procedure std::string Name() { return std::string("free, in ") + self->GetClass().name; }

procedure es::Ref<Lamp> MakeLamp() {
  race { waitevent() Poke; autowait(1); }
  return Spawn<Lamp>();
}

class Show {
procedures:
  Classic() {
    wait() {
      on (EBegin): { call effects::Blink(); }
      on (EReturn): { return EReturn(); }
    }
  }
  void Main() {
    if (await effects::Blink(2)) CPrintF("blinked twice\n");
    int sum = await Twice(1);
    CPrintF("sum %d\n", sum);
    autocall Classic() EReturn;
    SendEvent(Poke());
    auto lamp = await MakeLamp();
    std::string name = await Name();
    CPrintF("%s\n", name.c_str());
    name = await lamp->Name();
    CPrintF("%s\n", name.c_str());
    sum = await lamp->Sum(3);
    CPrintF("sum %d\n", sum);
    race { await effects::Blink(100); autowait(0.1f); }
  }
};

// RUN: %native --ticks=20 | %exactly
// CHECK: [2] Show stops blinking
// CHECK-NEXT: [2] blinked twice
// CHECK-NEXT: [4] sum 3
// CHECK-NEXT: [5] Show stops blinking
// CHECK-NEXT: [5] free, in Show
// CHECK-NEXT: [5] the lamp's own
// CHECK-NEXT: [8] sum 6
// CHECK-NEXT: [10] Show stops blinking

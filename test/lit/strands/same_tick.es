// RUN: %native --ticks=60 | %exactly
// An entity whose timer is due later in this tick still wakes, whatever gives it a second strand first.

class Sleeper {
procedures:
  void Visit() { autowait(0.05f); }
  void Main(std::string name, bool hasBranch) {
    if (hasBranch) { branch {} }
    autowait(0.1f);
    CPrintF("%s wakes\n", name.c_str());
    Destroy();
  }
};

class Slowed {
procedures:
  void Main(bool hasBranch) {
    if (hasBranch) { branch {} }
    autowait(0.11f);
    CPrintF("slowed wakes\n");
  }
};

class Driver {
procedures:
  void Main() {
    auto awaited = Spawn<Sleeper>("awaited", false);
    autowait(0.1f);
    await awaited->Ended();
    CPrintF("ended\n");
    // CHECK: [2] awaited wakes
    // CHECK: [2] ended

    auto visited = Spawn<Sleeper>("visited", false);
    autowait(0.1f);
    await visited->Visit();
    // CHECK: [4] visited wakes

    auto held = Spawn<Sleeper>("held", false);
    autowait(0.1f);
    held->SetTimeScale(0);
    // CHECK: [6] held wakes

    auto original = Spawn<Sleeper>("twin", true);
    autowait(0.1f);
    Spawn<Sleeper>("overwritten", false)->Copy(*original, 0);
    // CHECK: [8] twin wakes
    // CHECK: [9] twin wakes

    // Three ticks at a tenth of the rate, whether or not the entity has had a second strand.
    Spawn<Slowed>(false)->SetTimeScale(0.1);
    Spawn<Slowed>(true)->SetTimeScale(0.1);
    // CHECK: [38] slowed wakes
    // CHECK: [38] slowed wakes
  }
};

// RUN: %native --ticks=60 | %exactly
// When an entity starts afresh or ends in the middle of something, what was under way leaves the new run alone,
// and each defer runs once.

event Poke {};

class FromLoser {
properties:
  int runs;
procedures:
  void Main() {
    if (runs++ == 0) {
      race {
        autowait(0.05f);
        { defer { Initialize(); } autowait(1); }
      }
      CPrintF("the old run goes on\n");
    } else {
      branch { autowait(0.05f); CPrintF("new branch\n"); }
      race { autowait(0.1f); autowait(1); }
      CPrintF("new race\n");
    }
  }
};

class FromJump {
properties:
  int runs;
procedures:
  void Next() { CPrintF("the old jump lands\n"); autowait(1); }
  void Sub() { defer { Initialize(); } autowait(0.05f); jump Next(); }
  void Main() {
    if (runs++ == 0) { await Sub(); return; }
    autowait(0.1f);
    CPrintF("new wait\n");
  }
};

class FromRestart {
properties:
  int runs;
procedures:
  void Main() {
    int run = ++runs;
    defer { CPrintF("defer of run %d\n", run); Initialize(); }
    autowait(0.05f);
    if (run == 1) Initialize(); else Destroy();
  }
};

class FromEvent {
properties:
  int runs;
procedures:
  void Main() {
    if (runs++ == 0) {
      SendEvent(Poke());
      branch { waitevent() Poke; Initialize(); }
      autowait(1);
    } else {
      race {
        { waitevent() Poke; CPrintF("the old event arrives\n"); }
        { autowait(0.1f); CPrintF("no old event\n"); }
      }
    }
  }
};

class AfterDestroy {
procedures:
  void Main() {
    defer { CPrintF("first\n"); }
    Destroy();
    defer { CPrintF("second\n"); }
    autowait(1);
  }
};

class AfterDestroyInArm {
procedures:
  void Main() {
    defer { CPrintF("outer\n"); }
    race {
      {
        autowait(0.05f);
        Destroy();
        defer { CPrintF("last\n"); }
        { defer { CPrintF("inner\n"); } CPrintF("in the block\n"); }
        CPrintF("after the block\n");
      }
      autowait(1);
    }
  }
};

class AfterEnd {
procedures:
  void Main() {
    defer { CPrintF("left\n"); }
    End();
    autowait(0.1f);
    CPrintF("End leaves no block\n");
  }
};

class Driver {
procedures:
  void Main() {
    Spawn<FromLoser>();
    // CHECK: [2] new branch
    // CHECK: [3] new race
    autowait(0.5f);
    Spawn<FromJump>();
    // CHECK: [13] new wait
    autowait(0.5f);
    Spawn<FromRestart>();
    // CHECK: [21] defer of run 1
    // CHECK: [22] defer of run 2
    autowait(0.5f);
    Spawn<FromEvent>();
    // CHECK: [32] no old event
    autowait(0.5f);
    Spawn<AfterDestroy>();
    // CHECK: [40] first
    // CHECK: [40] second
    Spawn<AfterDestroyInArm>();
    // CHECK: [41] outer
    // CHECK: [41] in the block
    // CHECK: [41] inner
    // CHECK: [41] after the block
    // CHECK: [41] last
    Spawn<AfterEnd>();
    // CHECK: [42] End leaves no block
    // CHECK: [42] left
  }
};

// RUN: %native --ticks=60 | %exactly
// A call of HandleEvent from a strand disturbs neither the delivery around it nor another entity.
%{
#define GROWING_DELAY (++delays * 0.05f)
%}

event Outer {};
event Inner {};

class Bystander {
procedures:
  void Main() {
    autowait(0.1f);
    race { autowait(0.1f); autowait(1); }
    CPrintF("bystander\n");
  }
};

class WhileStarting {
procedures:
  void Main() {
    Spawn<Bystander>();
    autowait(0.1f);
    sync {
      wait() { on (EBegin): { HandleEvent(Inner()); resume; } on (Inner): { stop; } }
      autowait(0.05f);
    }
    CPrintF("joined\n");
  }
};

class WhileOffering {
procedures:
  void Sub() { sync { waitevent() Inner; autowait(1); } }
  void Main() {
    SendEvent(Outer());
    branch { wait() { on (Outer): { HandleEvent(Inner()); resume; } } }
    wait() {
      on (EBegin): { call Sub(); }
      on (Outer): { CPrintF("the first strand gets it too\n"); stop; }
    }
  }
};

class Driver {
properties:
  int delays;
procedures:
  void Main() {
    Spawn<WhileStarting>();
    // CHECK: [3] joined
    // CHECK: [4] bystander
    autowait(0.5f);
    Spawn<WhileOffering>();
    // CHECK: [10] the first strand gets it too
    for (int turn = 0; turn < 2; turn++) {
      race { autowait(GROWING_DELAY); waitevent() Outer; }
      CPrintF("%d computed\n", delays);
    }
    // CHECK: [11] 1 computed
    // CHECK: [13] 2 computed
  }
};

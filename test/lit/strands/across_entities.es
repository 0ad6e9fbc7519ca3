// Awaits across entities: results, cancellation, destruction and `Ended`.
class Walker {
properties:
  int steps;
procedures:
  std::string Walk(int count = 2) {
    defer { CPrintF("walker rests after %d\n", steps); }
    for (int i = 0; i < count; i++) { autowait(0.05f); steps++; }
    return "walked " + std::to_string(steps);
  }
  int Count() { return steps; }
  void Main(int start) { steps = start; waitevent() EDeath; Destroy(); }
};

class Director {
procedures:
  void Main() {
    auto walker = Spawn<Walker>(10);
    int count = await walker->Count();
    CPrintF("count %d\n", count);
    std::string said = await walker->Walk();
    CPrintF("%s\n", said.c_str());
    race { await walker->Walk(100); autowait(0.125f); }
    CPrintF("gave up\n");
    sync {
      { said = await walker->Walk(100); CPrintF("said '%s'\n", said.c_str()); }
      { await walker->Ended(); CPrintF("ended\n"); }
      { autowait(0.05f); walker->SendEvent(EDeath()); }
    }
    count = await walker->Count();
    CPrintF("count %d\n", count);
  }
};

// RUN: %native --ticks=100 | %exactly
// CHECK: [0] count 10
// CHECK: [2] walker rests after 12
// CHECK: [2] walked 12
// CHECK: [5] walker rests after 15
// CHECK: [5] gave up
// CHECK: [6] walker rests after 16
// CHECK: [6] said ''
// CHECK: [6] ended
// CHECK: [6] count 0

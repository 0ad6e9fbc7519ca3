// RUN: not %native > %t.out 2> %t.err
// RUN: FileCheck %s < %t.out
// RUN: FileCheck %s --check-prefix=ERROR < %t.err
// CHECK: [2] 500 links cancelled
// ERROR: cancelled more than 350 deep

event Go {};

class Link {
properties:
  bool isCancelled;
  es::Ref<Link> next;
procedures:
  void Hold(int further) {
    defer { isCancelled = true; }
    SendEvent(Go());
    waitevent() Go;
    if (further > 0) next = Spawn<Link>();
    race { { if (next) await next->Hold(further - 1); else autowait(9); } autowait(9); }
  }
  void Main() {}
};

class Driver {
procedures:
  void Main() {
    auto link = Spawn<Link>();
    race { await link->Hold(499); autowait(0.1f); }
    int count = 0;
    for (; link && link->isCancelled; link = link->next) count++;
    CPrintF("%d links cancelled\n", count);
  }
};

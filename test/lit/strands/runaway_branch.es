// RUN: not %native --budget=1000 > %t.out 2> %t.err
// RUN: FileCheck %s < %t.out
// RUN: FileCheck %s --check-prefix=ERROR < %t.err
// The error ends only the branch. A loop that starts such branches is a runaway itself.
// CHECK: [0] after the branch
// ERROR: runaway_branch.es:13: Spinner #1, in Main: runaway loop

class Spinner {
properties:
  bool rests;
procedures:
  void Main() {
    branch { while (true) if (rests) autowait(1); }
    CPrintF("after the branch\n");
    while (!rests) { branch { while (true) if (rests) autowait(1); } }
  }
};

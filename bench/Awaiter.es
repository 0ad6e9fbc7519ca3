// The calls of Dispatcher.es, with `await` in place of `autocall`.
#include "work_counter.h"

event CallPlainly {};
event CallWithValues {};

class Awaiter {
properties:
  int turn;

procedures:
  void Callee() {}
  int Twice(int value) { return 2 * value; }

  void Plainly() {
    for (turn = 0; turn < 100; turn++) {
      await Callee();
      count_work(1);
    }
  }
  void WithValues() {
    for (int i = 0; i < 100; i++) {
      int twice = await Twice(i);
      count_work(twice - 2 * i + 1);
    }
  }

  void Main() {
    wait() {
      on (CallPlainly) : { call Plainly(); }
      on (CallWithValues) : { call WithValues(); }
      otherwise () : { resume; }
    }
  }
};

// Runs two timers against each other again and again, and counts the races.
#include "work_counter.h"

class Racer {
properties:
  float first;
  float second;

procedures:
  void Main() {
    while (true) {
      race {
        autowait(first);
        autowait(second);
      }
      count_work(1);
    }
  }
};

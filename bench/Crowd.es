// Four classes with two waits each, whose delays are drawn afresh.
%{
#include "random_delay.h"
#include "work_counter.h"
%}

class Guard {
properties:
  uint32_t seed;

procedures:
  void Main() {
    while (true) {
      autowait(draw_ticks(seed, 1) * 0.05f);
      count_work(1);
      autowait(draw_ticks(seed, 3) * 0.05f);
      count_work(1);
    }
  }
};

class Trader {
properties:
  uint32_t seed;

procedures:
  void Main() {
    while (true) {
      autowait(draw_ticks(seed, 5) * 0.05f);
      count_work(1);
      autowait(draw_ticks(seed, 7) * 0.05f);
      count_work(1);
    }
  }
};

class Hound {
properties:
  uint32_t seed;

procedures:
  void Main() {
    while (true) {
      autowait(draw_ticks(seed, 9) * 0.05f);
      count_work(1);
      autowait(draw_ticks(seed, 11) * 0.05f);
      count_work(1);
    }
  }
};

class Crow {
properties:
  uint32_t seed;

procedures:
  void Main() {
    while (true) {
      autowait(draw_ticks(seed, 13) * 0.05f);
      count_work(1);
      autowait(draw_ticks(seed, 15) * 0.05f);
      count_work(1);
    }
  }
};

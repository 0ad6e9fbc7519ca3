// Wakes up once a period, and counts that.
1201
%{
#include "work_counter.h"
%}

class CSleeper : CRationalEntity {
properties:
  1 FLOAT m_tmPeriod = 0.0f,

procedures:
  Main() {
    InitAsVoid();
    while (TRUE) {
      autowait(m_tmPeriod);
      count_work(1);
    }
  }
};

701
%{
#include "StdH.h"
%}
// The attributes and labels of saves change nothing on either target while no save is loaded.
event [[was("EOld")]] ENew {};

class [[was("COld"), restartable]] CNew : CRationalEntity {
properties:
  [[transient, networked, was("m_iOld")]] 1 INDEX m_iNew = 4,
procedures:
  [[was("Old")]] [[restartable]] Nap() {
    [[was("dozing")]] [[was("0@00000000")]] napping: autowait(0.1f);
    if (m_iNew > 0) [[was("snoring")]] autowait(0.1f);
    CPrintF("awake %d\n", m_iNew);
    return EReturn();
  }
  Main() { jump Nap(); }
};

// RUN: %native --ticks=9 | %exactly
// RUN: %se1 --ticks=9 | %exactly
// CHECK: [4] awake 4
// RUN: ecc --target=se1 -o %t %s && cat %t/*.cpp %t/*.h | not grep -e "was(" -e transient -e networked -e restartable

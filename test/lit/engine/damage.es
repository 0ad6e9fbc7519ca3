1014
%{
#include "StdH.h"
%}
// Health drops at once, the events follow later, and every hit at or below zero health reports a death.

class CDamage : CRationalEntity {
name      "Damage";
thumbnail "";
properties:
components:
functions:
  void Hit(FLOAT fAmount) {
    InflictDirectDamage(this, this, DMT_BULLET, fAmount, FLOAT3D(0, 0, 0), FLOAT3D(0, 0, 1));
    CPrintF("hit %g: health %g, alive %d\n", fAmount, GetHealth(), (GetFlags() & ENF_ALIVE) != 0);
  }
procedures:
  Main() {
    InitAsVoid();
    CPrintF("initial health %g\n", GetHealth());
    SetFlags(GetFlags() | ENF_ALIVE);
    SetHealth(10.0f);
    Hit(4.0f);
    Hit(0.0f);
    Hit(-3.0f);
    Hit(6.0f);
    Hit(1.0f);
    wait() {
      on (EBegin) : { resume; }
      on (EDamage eDamage) : {
        CPrintF("EDamage %g, type %d, health now %g\n", eDamage.fAmount, eDamage.dmtType, GetHealth());
        resume;
      }
      on (EDeath eDeath) : { CPrintF("EDeath, last damage %g\n", eDeath.eLastDamage.fAmount); resume; }
    }
  }
};

// RUN: %native --ticks=3 | diff %S/damage.expected -

1018
%{
#include "StdH.h"
%}
// With the policy "none": class components load with their owner, the missing model is left alone,
// and Precache runs after Initialize.
// with: ammo

%{
void CPrecache_OnInitClass(void) { CPrintF("owner: class loaded\n"); }
%}

class CPrecache : CRationalEntity {
name      "Precache";
thumbnail "";
features "ImplementsOnInitClass";
properties:
components:
  1 class CLASS_AMMO    "Classes\\ammo.ecl",
  2 model MODEL_MISSING "Models\\Missing.mdl",
functions:
  void Precache(void) {
    CPrintF("owner: Precache\n");
    PrecacheClass(CLASS_AMMO, 7);
  }
procedures:
  Main() {
    InitAsVoid();
    CPrintF("owner: Main\n");
    autowait(0.1f);
    CPrintF("owner: woke\n");
    return;
  }
};

// RUN: %native --ticks=2 --precache=none | diff %S/precache.expected -

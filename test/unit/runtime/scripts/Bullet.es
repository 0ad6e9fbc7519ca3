// What a gun fires. It spells the gun's texture differently, and names the gun's class in turn.
208
%{
#include "StdH.h"
%}

%{
void CBullet_OnInitClass() { CPrintF("bullet loaded;"); }
void CBullet_OnEndClass() { CPrintF("bullet unloaded;"); }
void CBullet_OnPrecache(CDLLEntityClass *pdec, INDEX iUser) {
  CPrintF("bullet precached with %d;", iUser);
  pdec->PrecacheTexture(TEXTURE_STEEL);
}
%}

class CBullet : CEntity {
name "Round";
features "ImplementsOnInitClass", "ImplementsOnEndClass", "ImplementsOnPrecache";
components:
  1 texture TEXTURE_STEEL "textures/STEEL.tex",
  2 class CLASS_GUN "Classes\\Gun.ecl",

procedures:
  Main() { return; }
};

%{
#include <X11/Xlib.h>
%}
class Cheats : CMovableModelEntity {
properties:
  BOOL isOn = TRUE;
procedures:
  Main() {
    // The scene must know a mover without RTTI.
    InitAsModel();
    SetPlacement(CPlacement3D(FLOAT3D(1, 2, 3), ANGLE3D(0, 0, 0)));
    SetPhysicsFlags(EPF_MOVABLE);
    LaunchAsFreeProjectile(FLOAT3D(1, 0, 0), this);
    CPrintF("Cheats\n");
    return;
  }
};

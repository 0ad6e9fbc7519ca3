906

// Drives over the floor, and bounces off walls and other rovers.
class CRover : CMovableModelEntity {
procedures:
  Main() {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(-0.5f, 0, -0.5f), FLOAT3D(0.5f, 2, 0.5f)));
    SetPhysicsFlags(EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY | EPF_ONBLOCK_BOUNCE);
    SetDesiredTranslation(FLOAT3D(FRnd() * 16 - 8, 0, FRnd() * 16 - 8));
    wait() {
      on (EBegin) : { resume; }
      on (ETouch) : { resume; }
    }
  }
};

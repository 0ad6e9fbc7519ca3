941
uses "Witness";

class CActor : CMovableModelEntity {
name "Actor";
traits Witness;
procedures:
  Main() {
    InitAsModel();
    if (GetCollisionBox().IsEmpty()) { SetCollisionBox(FLOATaabbox3D(FLOAT3D(-0.5f, 0, -0.5f), FLOAT3D(0.5f, 2, 0.5f))); }
    return;
  }
};

821

class CYard : CEntity {
procedures:
  Main() {
    InitAsBrush();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(-50, -1, -50), FLOAT3D(50, 0, 50)));
    return;
  }
};

102
uses "Looks";

class CWall : CEntity {
name "Wall";
traits Looks(m_colBody = 0x4A5066FF);

properties:
  1 FLOAT3D m_vSize "Size" = FLOAT3D(1, 2, 1),

procedures:
  Main() {
    InitAsBrush();
    SetCollisionBox(FLOATaabbox3D(-m_vSize / 2, m_vSize / 2));
    return;
  }
};

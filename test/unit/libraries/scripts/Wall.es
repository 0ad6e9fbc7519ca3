943

class CWall : CEntity {
name "Wall";
properties:
  1 FLOATaabbox3D m_boxSize "Size" = FLOATaabbox3D(),
procedures:
  Main() {
    InitAsBrush();
    SetCollisionBox(m_boxSize);
    return;
  }
};

// The collision boxes of an entity that has more than one. CMovableModelEntity adds it when it is needed.
32005

trait SpareBoxes {
properties:
  1 FLOATaabbox3D m_box0 = FLOATaabbox3D(),
  2 FLOATaabbox3D m_box1 = FLOATaabbox3D(),
  3 FLOATaabbox3D m_box2 = FLOATaabbox3D(),
  4 FLOATaabbox3D m_box3 = FLOATaabbox3D(),
  5 FLOATaabbox3D m_box4 = FLOATaabbox3D(),
  6 FLOATaabbox3D m_box5 = FLOATaabbox3D(),
  7 FLOATaabbox3D m_box6 = FLOATaabbox3D(),
  8 FLOATaabbox3D m_box7 = FLOATaabbox3D(),
};

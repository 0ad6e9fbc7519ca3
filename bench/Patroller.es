// Waits two frames deep, with a kept local and a property of each common kind.
1204

class CPatroller : CRationalEntity {
properties:
  1 CTString m_strName = "Patroller",
  2 CEntityPointer m_penLeader,
  3 FLOAT3D m_vGoal = FLOAT3D(0, 0, 0),
  4 FLOAT m_tmPause = 0.05f,

procedures:
  Walk() {
    for (INDEX iStep = 0; iStep < 3; iStep++) {
      autowait(m_tmPause);
      m_vGoal(1) += 1.0f;
    }
    return EReturn();
  }
  Main() {
    InitAsVoid();
    while (TRUE) {
      autocall Walk() EReturn;
    }
  }
};

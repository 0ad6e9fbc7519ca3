13

class CStranger : CRationalEntity {
properties:
  1 FLOAT m_fSpeed = 1.0f,
procedures:
  Attack() { return; }
  Main() { m_fSpeed = STATE_CStranger_Attack; jump Attack(); }
};

961

class CPawn : CRationalEntity {
properties:
  [[networked]] 1 FLOAT m_fAge = 0.0f,
procedures:
  Main() {
    while (TRUE) {
      autowait(0.05f * (1 + IRnd() % 3));
      m_fAge += FRnd();
    }
  }
};

12

trait Burning {
properties:
  1 FLOAT m_fHeat = 1.0f,
outputs: OnAshes,
inputs:
  Quench() { m_fHeat = 0; }
};

960

class CLamp : CEntity {
name "Lamp";
properties:
  1 COLOR m_colLight "_color" = 0,
  2 ANGLE m_aCone "Angle" = 0.0f,
procedures:
  Main() { return; }
};

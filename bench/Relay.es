907

class CRelay : CRationalEntity {
name "Relay";

properties:
  1 FLOAT m_fGain "Gain" = 1.0f,
  2 CEntityPointer m_penNext "Next",

outputs:
  OnSignal,

inputs:
  Signal() { OnSignal(activator); }

procedures:
  Main() {
    waitevent() EDeath;
    return;
  }
};

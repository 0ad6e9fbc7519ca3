945

enum Hinge {
  0 HINGE_LEFT "Left",
  1 HINGE_RIGHT "Right hand",
};

event EKnock {
  INDEX ctTimes,
  CTString strWord,
  BOOL bLoud,
  FLOAT3D vWhere,
};

class CDoor : CRationalEntity {
name "Door";
features "HasName";
properties:
  1 CTString m_strName "Name" = "",
  [[networked]] 2 FLOAT m_fSpeed "Speed" = 1.0f,
  [[networked]] 3 enum Hinge m_hinge "Hinge" = HINGE_LEFT,
  [[networked]] 4 CEntityPointer m_penTwin "Twin door",
  [[networked]] 5 ANGLE m_aSwing = 0.0f,
  [[networked]] 6 CTString m_strSign "Sign" = "",
  7 BOOL m_bFaulty "Faulty" = FALSE,
  8 FLOAT m_fSpeedInMain = 0.0f,
outputs: OnOpen,
inputs:
  Open() {
    CPrintF("%d: %s opens for %u from %u; ", (INDEX)_pTimer->TickCount(), m_strName,
            activator == nullptr ? 0 : activator->en_ulID, caller == nullptr ? 0 : caller->en_ulID);
    OnOpen(activator);
  }
procedures:
  Main() {
    m_fSpeedInMain = m_fSpeed + FRnd() * 0;
    if (m_bFaulty) { FatalError("the hinge is rusty"); }
    wait() {
      on (EBegin) : { resume; }
      on (EKnock e) : { CPrintF("%d knocks, %s, %d, %g; ", e.ctTimes, e.strWord, e.bLoud, e.vWhere(3)); resume; }
    }
  }
};

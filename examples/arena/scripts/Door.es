103
uses "Looks";

event EOpen {};

class CDoor : CMovableBrushEntity {
name "Door";
traits Looks(m_colBody = 0xB07A3CFF);

properties:
  1 FLOAT3D m_vSize "Size" = FLOAT3D(1, 2, 4),
  2 FLOAT3D m_vTravel "Travel" = FLOAT3D(0, 0, 4),
  3 FLOAT m_tmStayOpen "Stay open" = 4.0f,
  4 FLOAT3D m_vClosed = FLOAT3D(0, 0, 0),

inputs:
  Open() { SendEvent(EOpen()); }

procedures:
  // Slides open, stays so for a while, and closes, unless somebody is in the way.
  Cycle() {
    GoTo(m_vClosed + m_vTravel, 4.0f);
    waitevent() EArrived;
    autowait(m_tmStayOpen);
    GoTo(m_vClosed, 4.0f);
    waitevent() EArrived;
    return EReturn();
  }
  Main() {
    InitAsBrush();
    SetCollisionBox(FLOATaabbox3D(-m_vSize / 2, m_vSize / 2));
    SetCollisionFlags(es::scene::kSolid | ECF_IGNOREBRUSHES);
    SetPhysicsFlags(EPF_MOVABLE | EPF_ABSOLUTETRANSLATE | EPF_NOACCELERATION | EPF_ONBLOCK_PUSH);
    m_vClosed = GetPlacement().pl_PositionVector;
    wait() {
      on (EBegin) : { resume; }
      on (EOpen) : { call Cycle(); }
      on (EBlock) : { call Cycle(); }
    }
  }
};

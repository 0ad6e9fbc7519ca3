820
// with: Yard

// Balls that bounce about a yard, which no line here names a library for.
class CBall : CMovableModelEntity {
name "Ball";
properties:
  1 INDEX m_iNumber = 0,
components:
  1 class CLASS_YARD "Classes\\Yard.ecl",
  2 class CLASS_BALL "Classes\\Ball.ecl",
procedures:
  Main() {
    InitAsModel();
    SetPhysicsFlags(EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY | EPF_ONBLOCK_BOUNCE);
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.5f));
    SetPlacement(CPlacement3D(FLOAT3D(1.5f * m_iNumber, 3 + m_iNumber, 0), ANGLE3D(0, 0, 0)));
    LaunchAsFreeProjectile(FLOAT3D(1 - FRnd() * m_iNumber * 4, 0, 0), NULL);
    if (m_iNumber == 0) { CreateEntity(CPlacement3D(), CLASS_YARD)->Initialize(); }
    if (m_iNumber < 4) {
      CEntity *penNext = CreateEntity(CPlacement3D(), CLASS_BALL);
      ((CBall *)penNext)->m_iNumber = m_iNumber + 1;
      penNext->Initialize();
    }
    waitevent() ETouch eTouch;
    if (m_iNumber == 0) { CPrintF("hits %s\n", eTouch.penOther->GetClass().name); }
    return;
  }
};

// RUN: %native --ticks=80 --checksums= 2> %t.plain | %exactly
// RUN: %native --ticks=80 --checksums= --reload-every=1 2> %t.reloaded | %exactly
// RUN: diff %t.plain %t.reloaded && cut -d: -f2 %t.plain | sort -u | count 80
// CHECK: [8] hits CYard

104
uses "Looks";

// A player has pressed the use key in front of the entity.
event EUse { CEntityPointer penUser, };

class CButton : CRationalEntity {
name "Button";
traits Looks;

outputs:
  OnPress,

procedures:
  Main() {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.6f));
    while (TRUE) {
      GetTrait<Looks>()->m_colBody = 0xE8D44DFF;
      waitevent() EUse eUse;
      CPrintF("%s presses the button\n", eUse.penUser->GetName());
      OnPress(eUse.penUser);
      GetTrait<Looks>()->m_colBody = 0x6B6428FF;
      autowait(2.0f);
    }
  }
};

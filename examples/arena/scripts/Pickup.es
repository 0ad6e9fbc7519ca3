106
uses "Looks";
uses "kinds";

class CPickup : CRationalEntity {
name "Pickup";
traits Looks(m_colBody = 0x58D68DFF);

properties:
  1 FLOAT m_fHealth "Health" = 25.0f,
  2 FLOAT m_tmComeBack "Comes back after" = 15.0f,

procedures:
  Main() {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.4f));
    SetCollisionFlags(ECF_ITEM);
    while (TRUE) {
      SetFlags(ENF_SEETHROUGH);
      waitevent() EPass ePass;
      CLiveEntity &enPlayer = (CLiveEntity &)*ePass.penOther;
      enPlayer.SetHealth(Min(enPlayer.GetHealth() + m_fHealth, enPlayer.GetTrait<Looks>()->m_fFullHealth));
      CPrintF("%s picks up %g health\n", enPlayer.GetName(), m_fHealth);
      SetFlags(ENF_SEETHROUGH | ENF_HIDDEN);
      autowait(m_tmComeBack);
    }
  }
};

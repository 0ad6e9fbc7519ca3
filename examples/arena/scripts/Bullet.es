uses "Looks";
uses "kinds";

class CBullet : CMovableModelEntity {
name "Bullet";
traits Looks;

procedures:
  void Main(CEntityPointer penShooter, float fSpeed, float fDamage) {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.15f));
    const BOOL bFriendly = IsOfClass(penShooter, "Player");
    SetCollisionFlags(es::scene::collision_flags(IS_BULLET, IS_WALL | (bFriendly ? IS_ENEMY : IS_PLAYER)));
    GetTrait<Looks>()->m_colBody = bFriendly ? 0xCFF2FFFF : 0xFFB066FF;
    SetPhysicsFlags(EPF_MOVABLE | EPF_ONBLOCK_STOP);
    LaunchAsPropelledProjectile(FLOAT3D(0, 0, -fSpeed), penShooter);
    race {
      {
        waitevent() ETouch eTouch;
        InflictDirectDamage(eTouch.penOther, penShooter, DMT_BULLET, fDamage,
                            GetPlacement().pl_PositionVector, -eTouch.plCollision.Normal());
      }
      autowait(3.0f);
    }
    Destroy();
  }
};

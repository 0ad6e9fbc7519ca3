105
uses "Looks";
uses "kinds";

event EFire { CEntityPointer penShooter, FLOAT fSpeed, FLOAT fDamage, };

class CBullet : CMovableModelEntity {
name "Bullet";
traits Looks;
procedures:
  Main(EFire eFire) {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(0, 0, 0), 0.15f));
    const BOOL bFriendly = IsOfClass(eFire.penShooter, "Player");
    SetCollisionFlags(es::scene::collision_flags(IS_BULLET, IS_WALL | (bFriendly ? IS_ENEMY : IS_PLAYER)));
    GetTrait<Looks>()->m_colBody = bFriendly ? 0xCFF2FFFF : 0xFFB066FF;
    SetPhysicsFlags(EPF_MOVABLE | EPF_ONBLOCK_STOP);
    LaunchAsPropelledProjectile(FLOAT3D(0, 0, -eFire.fSpeed), eFire.penShooter);
    wait(3.0f) {
      on (EBegin) : { resume; }
      on (ETouch eTouch) : {
        InflictDirectDamage(eTouch.penOther, eFire.penShooter, DMT_BULLET, eFire.fDamage,
                            GetPlacement().pl_PositionVector, -eTouch.plCollision.Normal());
        stop;
      }
      on (ETimer) : { stop; }
    }
    Destroy();
    return;
  }
};
